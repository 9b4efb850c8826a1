from playwright.sync_api import expect

from site_support.learner import Learner, fragment
from site_support.sample import SOURCE, page_of, snippet, with_values

THEIRS = 'LAG = "0"\nprint("theirs 🍵", LAG)\n'
MARKED = "This is someone else's edit"


def open_link(learner, link):
    learner.page.goto(link)
    expect(learner.box).to_contain_text(MARKED)


def test_copy_and_download_give_all_of_the_code(typist):
    typist.box.get_by_role("switch").check()
    typist.press("Copy")
    expect(typist.box).to_contain_text("Code copied")
    assert typist.clipboard() == typist.code() == with_values(VERSIONED="True")
    with typist.page.expect_download() as download:
        typist.press("Download")
    assert download.value.suggested_filename == "tea.py"


def test_a_link_carries_the_code_to_another_browser_and_runs_only_on_run(visit):
    author = visit()
    author.editor.fill(THEIRS)
    reader = visit(author.share())
    expect(reader.box).to_contain_text(MARKED)
    reader.box.get_by_role("slider").press("End")
    reader.wait_for_editor()
    reader.wait("idle", "none")
    assert reader.run() == "theirs 🍵 30d\n"


def test_nothing_done_under_a_link_touches_the_learners_own_draft(typist, host):
    link = f"{host.url}tea/{fragment(THEIRS)}"
    typist.editor.fill("mine = 1")
    open_link(typist, link)
    assert typist.code() == THEIRS
    typist.editor.fill("theirs = 2")
    typist.page.get_by_role("link", name="Tasks").click()
    typist.reload()
    expect(typist.box).to_contain_text(MARKED)
    assert typist.code() == "theirs = 2"
    typist.press("Reset")
    assert typist.code() == SOURCE
    expect(typist.box).not_to_contain_text(MARKED)
    assert typist.in_new_tab().code() == "mine = 1"

    open_link(typist, link)
    assert (typist.code(), typist.versions()) == (THEIRS, ["theirs = 2", "mine = 1"])


def test_going_back_keeps_the_edits_marked_and_out_of_reach_of_undo(typist, host):
    typist.editor.fill("mine = 1")
    open_link(typist, f"{host.url}tea/{fragment(THEIRS)}")
    typist.editor.fill("theirs = 2")
    typist.page.goto(f"{host.url}tea/{fragment('third = 3')}")
    expect(typist.editor).to_have_text("third = 3")
    typist.press("Back to my version")
    typist.editor.press("ControlOrMeta+z")
    assert (typist.code(), typist.page.url) == ("mine = 1", f"{host.url}tea/")

    typist.restore()
    expect(typist.box).to_contain_text(MARKED)
    typist.press("Make it mine")
    later = typist.in_new_tab()
    assert (later.code(), later.versions()) == ("theirs = 2", ["mine = 1"])
    expect(later.box).not_to_contain_text(MARKED)


def test_a_link_finds_its_snippet_after_the_author_inserts_one_or_edits_it(deploy, visit):
    deploy(page_of(snippet("snippet-1", "a = 1"), snippet("snippet-2", "total = sum(range(9))")))
    sender = Learner(visit().page, 1)
    sender.editor.fill("total = sum(range(7))")
    link = sender.share()
    for last in ("total = sum(range(9))", "total = sum(range(10))"):
        sources = ("new = 0", "a = 1", last)
        deploy(page_of(*(snippet(f"snippet-{n}", code) for n, code in enumerate(sources, 1))))
        reader = Learner(visit(link).page, 2)
        expect(reader.box).to_contain_text(MARKED)
        expect(reader.editor).to_have_text("total = sum(range(7))")


def test_a_bad_link_names_its_cause_and_leaves_the_box_alone(typist, host):
    for link, cause in [
        (fragment(THEIRS)[:-6], "cut short"),
        ("#code=2.abc", "newer version"),
        ("#code=1.%%%", "cut short"),
        (fragment("#" * 50_000_000), "at most 100 kB"),
    ]:
        typist.page.goto(f"{host.url}tea/{link}")
        expect(typist.box).to_contain_text(cause)
        assert typist.code() == SOURCE


def test_code_past_the_limit_gets_no_link(typist):
    typist.editor.fill("#" * 100_000)
    open_link(typist, typist.share())
    typist.editor.fill("#" * 100_001)
    typist.press("Share")
    expect(typist.box).to_contain_text("A link holds at most 100 kB of code.")


def test_without_a_clipboard_the_link_is_shown(typist, host):
    typist.page.evaluate("delete Navigator.prototype.clipboard")
    typist.press("Share")
    expect(typist.box).to_contain_text(f"{host.url}tea/#code=1.")
