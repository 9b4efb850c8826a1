"""No typed code is lost. Shared links are in test_sharing.py, and answers in test_tasks.py."""

import pytest
from playwright.sync_api import expect

from site_support.learner import Learner
from site_support.sample import SOURCE, output, page_of, snippet, tea_page, with_values

DRAFT = 'print("mine £")\n'
REGENERATED = SOURCE.replace("£2", "£3")
CHANGED = "The author has changed this box"
KEY = "proofbox:/course/tea/:tea"


def test_a_draft_survives_a_reload_and_does_not_run_by_itself(learner, host):
    learner.editor.fill(DRAFT)
    learner = learner.in_new_tab(f"{host.url}tea/index.html?from=mail")
    learner.wait_for_editor()
    learner.wait("idle", "none")
    assert learner.code() == DRAFT


def test_reset_ends_a_run_and_clears_its_output(learner):
    learner.run("print(1)\nwhile True: pass", state="running")
    learner.press("Reset")
    learner.wait("idle", "none")
    assert (learner.code(), learner.output()) == (SOURCE, "")
    assert learner.run() == output()


def test_a_reset_can_be_undone_whatever_comes_between(typist):
    typist.editor.fill(DRAFT)
    for between in (typist.reload, typist.box.get_by_role("switch").check, lambda: None):
        typist.press("Reset")
        between()
        typist.press("Reset")
        typist.press("Undo")
        assert typist.code() == DRAFT
    typist.press("Reset")
    typist.page.keyboard.press("ControlOrMeta+z")
    assert typist.code() == DRAFT

    typist.press("Reset")
    later = typist.in_new_tab()
    assert later.code() == SOURCE
    later.restore()
    assert later.code() == DRAFT


def test_two_tabs_keep_their_own_code_and_list_each_others(typist):
    second = typist.in_new_tab()
    typist.editor.fill("first = 1")
    second.box.get_by_role("slider").press("End")
    assert second.in_new_tab().code() == "first = 1"
    second.editor.fill("second = 2")
    expect(typist.box).to_contain_text("Earlier versions (1)")
    typist.reload()
    assert (typist.code(), typist.versions()) == ("first = 1", ["second = 2"])
    assert (second.code(), second.versions()) == ("second = 2", ["first = 1"])


def test_typing_makes_one_version_and_writing_over_it_makes_another(typist):
    typist.editor.fill("")
    typist.page.keyboard.type("total = 12")
    typist.page.keyboard.press("Backspace")
    assert typist.versions() == []
    typist.editor.fill('LAG = pick("a")')
    typist.box.get_by_role("slider").press("Home")
    assert typist.versions() == ['LAG = pick("a")', "total = 1"]


def test_a_long_history_gives_up_first_what_later_versions_still_hold(typist):
    typist.editor.fill("precious = 1")
    typist.press("Reset")
    for count in range(1, 26):
        typist.editor.fill("".join(f"line_{number} = 0\n" for number in range(count)))
        typist.press("Reset")
    versions = typist.versions()
    assert (len(versions), versions[-1]) == (20, "precious = 1")


def test_a_moved_control_is_a_setting_which_a_new_box_takes_over(typist, deploy):
    typist.box.get_by_role("slider").press("End")
    deploy(tea_page(REGENERATED))
    for learner in (typist, typist.in_new_tab()):
        learner.reload()
        assert learner.code() == with_values(REGENERATED, LAG='"30d"')
        expect(learner.box).not_to_contain_text(CHANGED)
        assert learner.versions() == []


@pytest.mark.parametrize(
    ("choice", "code"), [("Keep my draft", DRAFT), ("Use the new box", REGENERATED)], ids=["a", "b"]
)
def test_after_a_regeneration_the_learner_is_told_and_chooses(typist, deploy, choice, code):
    typist.editor.fill("first thought")
    deploy(tea_page(REGENERATED))
    typist.reload()
    typist.editor.fill(DRAFT)
    typist.reload()
    expect(typist.box).to_contain_text(CHANGED)
    typist.press(choice)
    typist.reload()
    assert typist.code() == code
    expect(typist.box).not_to_contain_text(CHANGED)
    assert "first thought" in typist.versions()


def test_a_snippets_draft_follows_it_when_the_author_inserts_edits_or_removes(deploy, visit):
    def publish(*sources):
        deploy(page_of(*(snippet(f"snippet-{n}", code) for n, code in enumerate(sources, 1))))

    def shown():
        Learner(page, -1).reload()
        return page.locator(".cm-content").all_text_contents()

    publish("a = 1", "total = sum(range(10))")
    page = visit().page
    Learner(page, 1).editor.fill("mine = 1")
    publish("new = 0", "a = 1", "total = sum(range(10))")
    assert shown() == ["new = 0", "a = 1", "mine = 1"]
    expect(page.get_by_text(CHANGED)).to_have_count(0)

    publish("total = sum(range(11))", "new = 0", "a = 1")
    assert shown() == ["mine = 1", "new = 0", "a = 1"]
    expect(Learner(page).box).to_contain_text(CHANGED)

    publish("a = 1")
    assert (shown(), Learner(page).versions()) == (["a = 1"], ["mine = 1"])


def test_embeds_keep_a_draft_for_each_query_route_and_copy(deploy, visit, host):
    boxes = '<proof-box lesson="green-tea"></proof-box><proof-box lesson="green_tea"></proof-box>'
    blog = f'<!doctype html><script src="embed.js"></script>{boxes}'.encode()
    deploy(tea_page(slug="green-tea"), **{"blog.html": blog})
    page = visit(f"{host.url}blog.html").page
    places = [(tail, copy) for tail in ("?id=1", "?id=2", "#/a", "#/b") for copy in (0, 1)]
    for tail, copy in places:
        page.goto(f"{host.url}blog.html{tail}")
        Learner(page, copy).editor.fill(f"# {tail} {copy}")
    page = page.context.new_page()
    for tail, copy in places:
        page.goto(f"{host.url}blog.html{tail}")
        assert Learner(page, copy).code() == f"# {tail} {copy}"


def test_with_storage_blocked_everything_runs_and_the_box_says_so(new_page, host):
    page = new_page()
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new Error("blocked") }})"""
    )
    page.goto(f"{host.url}tea/")
    learner = Learner(page)
    assert learner.run(DRAFT) == "mine £\n"
    expect(learner.box).to_contain_text("storage is blocked or full")
    learner.press("Reset")
    learner.restore()
    assert learner.code() == DRAFT
    page.reload()
    assert learner.code() == SOURCE


def test_a_draft_of_format_1_opens_and_an_unreadable_one_is_left_alone(typist):
    def store(key, text):
        typist.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        typist.reload()

    for stored, code in [
        ('{"format": 2, "base": "0", "source": "print(1)"}', SOURCE),
        ('{"format": 1, "source": 3}', SOURCE),
        ("null", SOURCE),
        ("{", SOURCE),
        ('{"format": 1, "base": "0", "source": "print(1)"}', "print(1)"),
    ]:
        store(KEY, stored)
        assert typist.code() == code
        assert typist.page.evaluate("key => localStorage.getItem(key)", KEY) == stored

    typist.editor.fill(DRAFT)
    store(f"{KEY}:link", '{"format": 1, "base": "#code=1.x", "source": "theirs = 2"}')
    assert typist.versions() == ["print(1)", "theirs = 2"]
    typist.restore(1)
    expect(typist.box).to_contain_text("This is someone else's edit")
