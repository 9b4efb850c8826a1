import base64
import zlib

import pytest
from playwright.sync_api import expect

from site_support.learner import Learner
from site_support.sample import SOURCE, with_values

THEIRS = 'LAG = "0"\nprint("theirs 🍵", LAG)\n'


def fragment(source):
    packed = base64.urlsafe_b64encode(zlib.compress(source.encode()))
    return f"#code=1.{packed.decode().rstrip('=')}"


def open_link(learner, link):
    learner.page.goto(link)
    expect(learner.box).to_contain_text("This is someone else's edit")


def test_copy_and_download_give_all_of_the_code(learner):
    learner.wait_for_editor()
    learner.box.get_by_role("switch").check()
    learner.press("Copy")
    expect(learner.box).to_contain_text("Code copied")
    assert learner.clipboard() == learner.code() == with_values(VERSIONED="True")
    with learner.page.expect_download() as download:
        learner.press("Download")
    assert download.value.suggested_filename == "tea.py"


def test_a_link_carries_the_code_to_another_browser_and_runs_only_on_run(visit):
    author = visit()
    author.editor.fill(THEIRS)
    reader = visit(author.share())
    expect(reader.box).to_contain_text("This is someone else's edit")
    reader.box.get_by_role("slider").press("End")
    reader.wait_for_editor()
    reader.wait("idle", "none")
    assert reader.run() == "theirs 🍵 30d\n"


def test_nothing_done_under_a_link_touches_the_learners_own_draft(learner, host):
    learner.editor.fill("mine = 1")
    open_link(learner, f"{host.url}tea/{fragment(THEIRS)}")
    assert learner.code() == THEIRS
    learner.editor.fill("theirs = 2")
    learner.page.reload()
    expect(learner.box).to_contain_text("This is someone else's edit")
    assert learner.code() == "theirs = 2"
    learner.press("Reset")
    assert learner.code() == SOURCE

    other_tab = Learner(learner.page.context.new_page())
    other_tab.page.goto(f"{host.url}tea/")
    assert other_tab.code() == "mine = 1"


def test_the_learner_can_go_back_to_their_own_version(learner, host):
    learner.editor.fill("mine = 1")
    open_link(learner, f"{host.url}tea/{fragment(THEIRS)}")
    learner.press("Back to my version")
    assert learner.code() == "mine = 1"
    assert learner.page.url == f"{host.url}tea/"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (fragment(THEIRS)[:-6], "cut short"),
        ("#code=1.%%%", "cut short"),
        ("#code=2.abc", "newer version"),
        (fragment("#" * 50_000_000), "at most 100 kB"),
    ],
    ids=["cut", "garbled", "newer", "too long"],
)
def test_a_bad_link_names_its_cause_and_leaves_the_box_alone(visit, host, link, cause):
    learner = visit(f"{host.url}tea/{link}")
    expect(learner.box).to_contain_text(cause)
    assert learner.code() == SOURCE


def test_code_past_the_limit_gets_no_link(learner):
    learner.wait_for_editor()
    learner.editor.fill("#" * 100_000)
    open_link(learner, learner.share())
    learner.editor.fill("#" * 100_001)
    learner.press("Share")
    expect(learner.box).to_contain_text("A link holds at most 100 kB of code.")


def test_without_a_clipboard_the_link_is_shown(learner, host):
    learner.page.evaluate("delete Navigator.prototype.clipboard")
    learner.press("Share")
    expect(learner.box).to_contain_text(f"{host.url}tea/#code=1.")
