import pytest
from playwright.sync_api import expect

from site_support.learner import Learner
from site_support.sample import SOURCE, output, site_of, tea_page

DRAFT = 'print("mine £")\n'
REGENERATED = SOURCE.replace("£2", "£3")
KEY = "proofbox:/course/tea/:tea"


def test_a_draft_survives_a_reload_and_does_not_run_by_itself(learner, host):
    learner.editor.fill(DRAFT)
    learner.page.goto(f"{host.url}tea/index.html")
    learner.wait_for_editor()
    learner.wait("idle", "none")
    assert learner.code() == DRAFT


def test_reset_restores_the_original_and_can_be_undone(learner):
    learner.run(DRAFT)
    learner.press("Reset")
    learner.wait("idle", "none")
    assert (learner.code(), learner.output()) == (SOURCE, "")
    assert learner.page.evaluate("localStorage.length") == 0
    learner.press("Reset")
    learner.press("Undo")
    learner.page.reload()
    assert learner.code() == DRAFT


def test_reset_ends_a_run(learner):
    learner.run("while True: pass", state="running")
    learner.press("Reset")
    learner.wait("idle", "none")
    assert learner.run() == output()


def test_with_storage_blocked_everything_runs(new_page, host):
    page = new_page()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    page.goto(f"{host.url}tea/")
    learner = Learner(page)
    assert learner.run(DRAFT) == "mine £\n"
    page.reload()
    assert learner.code() == SOURCE


@pytest.mark.parametrize(
    ("choice", "code"), [("Keep my draft", DRAFT), ("Use the new box", REGENERATED)], ids=["a", "b"]
)
def test_after_a_regeneration_the_learner_is_told_and_chooses(visit, host, choice, code):
    host.headers = {"Cache-Control": "no-cache"}
    learner = visit()
    learner.editor.fill("first thought")
    host.files = site_of(tea_page(REGENERATED))
    learner.page.reload()
    learner.editor.fill(DRAFT)
    learner.page.reload()
    expect(learner.box).to_contain_text("The author has changed this box")
    learner.press(choice)
    learner.page.reload()
    assert learner.code() == code
    expect(learner.box).not_to_contain_text("The author has changed this box")


def test_a_draft_of_format_1_opens_and_an_unreadable_one_is_left_alone(learner):
    for stored, code in [
        ('{"format": 1, "base": "0", "source": "print(1)"}', "print(1)"),
        ('{"format": 2, "base": "0", "source": "print(1)"}', SOURCE),
        ('{"format": 1, "source": 3}', SOURCE),
        ("null", SOURCE),
        ("{", SOURCE),
    ]:
        learner.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
        learner.page.reload()
        assert learner.code() == code
        assert learner.page.evaluate("key => localStorage.getItem(key)", KEY) == stored
