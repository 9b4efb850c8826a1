"""Whatever a learner does in two tabs, all that they typed stays within reach."""

import random
import re

import pytest
from playwright.sync_api import expect

from site_support.learner import fragment
from site_support.sample import SOURCE, tea_page

pytestmark = pytest.mark.slow

STEPS = 45
BUTTONS = (
    "Reset",
    "Undo",
    "Back to my version",
    "Make it mine",
    "Keep my draft",
    "Use the new box",
)
MARKED = "This is someone else's edit"


class Sitting:
    """Each method is one thing that a learner or an author does. `step` makes its text unique."""

    def __init__(self, rng, url, deploy):
        self.rng, self.url, self.deploy = rng, url, deploy
        self.typed, self.adopted = set(), set()

    def line(self, step):
        self.typed.add(f"typed_{step}_")
        return f"typed_{step}_ = 'a line that took the learner some thought'  # {step}\n"

    def add_a_line(self, tab, step):
        tab.editor.press("ControlOrMeta+End")
        tab.page.keyboard.insert_text(self.line(step))

    def start_over(self, tab, step):
        tab.editor.fill(f'LAG = "7d"\n{self.line(step)}')

    def move_the_slider(self, tab, step):
        tab.box.get_by_role("slider").press(self.rng.choice(["Home", "End"]))

    def press_a_button(self, tab, step):
        name = self.rng.choice([name for name in BUTTONS if tab.button(name).count()])
        if name == "Make it mine":
            self.adopted |= set(re.findall(r"theirs_\d+", tab.code()))
        tab.press(name)

    def undo(self, tab, step):
        tab.editor.press("ControlOrMeta+z")

    def open_a_link(self, tab, step):
        tab.page.goto(self.url + fragment(f'LAG = "0"\ntheirs_{step} = 1\n'))
        expect(tab.editor).to_contain_text(f"theirs_{step}")

    def restore_a_version(self, tab, step):
        if versions := tab.versions():
            tab.restore(self.rng.randrange(len(versions)))

    def reload(self, tab, step):
        before = tab.code()
        tab.reload()
        assert "typed_" not in before or tab.code() == before

    def redeploy(self, tab, step):
        self.deploy(tea_page(SOURCE.replace("£2", f"£{step}")))
        self.reload(tab, step)


@pytest.mark.parametrize("seed", range(1, 7))
def test_nothing_typed_is_lost_and_nothing_borrowed_goes_unmarked(typist, deploy, seed):
    rng, tabs = random.Random(seed), [typist, typist.in_new_tab()]
    tabs[1].wait_for_editor()
    sitting = Sitting(rng, typist.page.url, deploy)
    actions = [
        *(sitting.add_a_line, sitting.start_over, sitting.move_the_slider, sitting.undo),
        *(sitting.open_a_link, sitting.restore_a_version, sitting.reload, sitting.redeploy),
        *[sitting.press_a_button, sitting.add_a_line] * 3,
    ]
    for step in range(STEPS):
        if rng.random() < 0.25:
            tabs.reverse()
        tab, act = tabs[0], rng.choice(actions)
        tab.page.bring_to_front()
        act(tab, step)
        if set(re.findall(r"theirs_\d+", tab.editor.text_content())) - sitting.adopted:
            assert MARKED in tab.box.locator(".draft-notice").text_content(), (step, act.__name__)

    last = typist.in_new_tab()
    for tab in tabs:
        tab.page.close()
    found = last.code()
    for position in range(len(last.versions())):
        last.press("Reset")
        last.restore(position)
        found += last.code()
    last.press("Reset")
    last.restore(-1)
    assert sitting.typed
    assert set(re.findall(r"typed_\d+_", found + last.code())) == sitting.typed
