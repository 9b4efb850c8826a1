"""The keyboard, axe-core and the layout, on the sample lesson and on the shipped ones."""

import itertools

import pytest
from playwright.sync_api import expect

from proofbox.plumbing.paths import SITE
from site_support.learner import Learner
from site_support.sample import output

AXE = SITE / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const {violations} = await axe.run({runOnly: tags, iframes: false, preload: false});
    return violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`));
}"""
WATCH_SHIFTS = """window.shifts = [];
new PerformanceObserver(list => shifts.push(...list.getEntries().map(entry => entry.value)))
    .observe({type: "layout-shift", buffered: true})"""
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
COLOURS = r"""for n in range(8): print(f"\x1b[3{n}mink \x1b[4{n}mboth\x1b[0m")
"""


def in_each_look(page):
    for theme, viewport in itertools.product(("light", "dark"), (PHONE, DESKTOP)):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(viewport)
        yield theme, viewport["width"]


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(VIOLATIONS)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def focused(page):
    return page.locator(":focus").last


def test_tab_reaches_every_control_and_leaves_the_editor(learner):
    learner.wait_for_editor()
    page = learner.page
    name = "part => part.dataset.action ?? part.role ?? part.type ?? part.textContent"
    learner.button("Share").focus()
    reached = []
    for _ in range(12):
        page.keyboard.press("Tab")
        reached.append(focused(page).evaluate(name))
    assert reached == [
        *("copy", "download", "textbox", "button", "run", "stop", "reset"),
        *("range", "radio", "switch", "log", "radio"),
    ]


def test_focus_survives_a_run_a_stop_and_an_undo(learner):
    keyboard = learner.page.keyboard
    learner.button("Run").press("Enter")
    learner.wait("done", "live")
    assert learner.output() == output()
    expect(learner.button("Run")).to_be_focused()
    learner.editor.fill("while True: pass")
    keyboard.press("ControlOrMeta+Enter")
    learner.wait("running")
    expect(learner.editor).to_be_focused()
    learner.button("Stop").press("Space")
    learner.wait("stopped")
    expect(learner.button("Stop")).to_be_focused()
    learner.button("Reset").press("Enter")
    learner.button("Undo").press("Enter")
    expect(learner.button("Run")).to_be_focused()


def test_every_state_of_a_box_and_a_task_has_no_axe_violation(visit, host, varied_site):
    host.files = dict(varied_site)
    page = visit().page
    main, rates, _, raising, second = (Learner(page, index) for index in range(5))
    for name in ("Tea", "0"):
        page.get_by_role("radio", name=name, exact=True).check()
    verdicts = ("passed", "passed", "failed")
    for card, verdict in zip(page.locator(".task").all(), verdicts, strict=True):
        card.get_by_role("button", name="Check").click()
        expect(card).to_have_attribute("data-verdict", verdict)
        card.get_by_text("Solution").click()
    main.run('def f(): return 1 / 0 + "a"  # on one line\nf()', state="error")
    expect(main.box.locator(".cm-fault")).to_be_visible()
    raising.run(state="error")
    second.editor.fill("mine = 1")
    second.press("Reset")
    second.versions()
    rates.run(COLOURS + 'input("Name: ")', state="running")
    expect(rates.log.get_by_role("textbox")).to_be_visible()
    for look in in_each_look(page):
        assert (look, violations(page), scrolls_sideways(page)) == (look, [], False)


@pytest.mark.slow
def test_shipped_pages_have_no_axe_violation_or_sideways_scroll(new_page, host, slugs):
    page = new_page()
    for path in ("", "licences.html", *(f"{slug}/" for slug in slugs)):
        page.goto(host.url + path)
        if path.endswith("/"):
            learner = Learner(page)
            learner.run()
            learner.box.locator("input:not(:checked)").first.click()
            learner.wait("done", "live")
            learner.wait_for_editor()
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        for look in in_each_look(page):
            assert (path, look, violations(page), scrolls_sideways(page)) == (path, look, [], False)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_nothing_moves_while_python_loads_and_runs(new_page, host, slugs, viewport):
    release = host.hold_python()
    page = new_page(viewport=viewport)
    page.goto(f"{host.url}{slugs[0]}/")
    learner = Learner(page)
    learner.button("Run").scroll_into_view_if_needed()
    page.evaluate(WATCH_SHIFTS)
    height = page.evaluate("document.body.offsetHeight")
    learner.press("Run")
    expect(learner.box).to_contain_text("Loading Python")
    assert page.evaluate("document.body.offsetHeight") == height
    release()
    learner.wait("done", "live")
    learner.wait_for_editor()
    assert page.evaluate("document.body.offsetHeight") == height
    assert sum(page.evaluate("shifts")) < 0.001
