"""Pages with no box, with several, and with snippets."""

import pytest
from playwright.sync_api import expect

from site_support.host import first_files
from site_support.learner import Learner, fragment
from site_support.sample import output, page_of, site_of, snippet


@pytest.fixture
def boxes(visit, host, varied_site):
    """The main box, `rates`, a snippet after it, one that raises, and a second box."""
    host.files = dict(varied_site)
    page = visit().page
    return [Learner(page, index) for index in range(5)]


def test_each_mark_says_which_check_was_passed(boxes):
    _, expected, agreed, raising, second = boxes
    for learner, printed, stored, live in [
        (expected, "0.8\n", "as the author expected", "Live, and as the author expected"),
        (agreed, "0.5\n", "the same in two Pythons", "Live, and the same as in two Pythons"),
    ]:
        learner.wait("idle", "stored")
        expect(learner.mark).to_have_text(f"Stored output, {stored}")
        assert learner.output() == learner.run() == printed
        expect(learner.mark).to_have_text(live)
    assert raising.run(state="error").startswith("so far\nTraceback")
    expect(raising.mark).to_have_text("Ended with an error, as it is meant to")
    raising.run('print("so far")\n2 / 0', state="error")
    expect(raising.mark).to_have_text("Ended with an error")
    assert second.run() == output()
    expect(second.mark).to_have_text("Live, and equal to the checked output")


def test_a_snippet_builds_on_the_earlier_code_as_it_stands_if_the_learner_trusts_that(boxes, host):
    _, earlier, later, *_ = boxes
    earlier.editor.fill("rates = [0.5, 3]\nprint('unheard')")
    for _ in ("at once", "after a reload"):
        expect(later.mark).to_have_text("Code above has changed since this output")
        later.reload()
    assert later.run() == "0.5\n"
    expect(later.mark).to_have_text("Live output, after changed code above")

    later.page.goto(f"{host.url}tea/{fragment('rates = [7]')}&box=rates")
    expect(earlier.box).to_contain_text("someone else's edit")
    assert later.run() == "0.5\n"
    earlier.run()
    assert later.run() == "7\n"


def test_drafts_and_charts_belong_to_one_box_and_the_contents_lead_to_headings(boxes):
    main, *_, second = boxes
    page = main.page
    names = page.locator("proof-box").evaluate_all(
        "all => all.map(each => each.getAttribute('box'))"
    )
    assert names == ["box", "rates", "snippet-1", "snippet-2", "second"]
    second.box.get_by_role("slider").press("End")
    page.reload()
    shown = page.locator(".chart g:visible").evaluate_all("all => all.map(each => each.id)")
    assert shown == ["week", "second-month"]
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Both of them").click()
    expect(page.get_by_role("heading", name="Both of them")).to_be_in_viewport()


def test_thirty_snippets_are_small_and_share_one_download_and_one_copy_of_the_styles(visit, host):
    snippets = [snippet(f"snippet-{n}", f"x = {n}\nprint(x)\n", f"{n}\n") for n in range(1, 31)]
    host.files = site_of(page_of(*snippets))
    host.headers = {"Cache-Control": "no-store"}
    assert host.files["tea/index.html"].count(b":host(:not([hidden]))") == 1
    page = visit().page
    for index in (29, 0):
        learner = Learner(page, index)
        assert learner.run() == f"{index + 1}\n"
        learner.wait("done", "live")
        learner.wait_for_editor()
        assert learner.box.locator(".code").bounding_box()["height"] == 2 * 20 + 2 * 8
        assert learner.box.bounding_box()["height"] < 140
    assert len(host.requests) == len(set(host.requests))


def test_without_javascript_each_snippet_and_its_output_are_readable(visit, host, varied_site):
    host.files = dict(varied_site)
    page = visit(java_script_enabled=False).page
    assert page.locator("#snippet-1 pre:visible").all_text_contents() == ["min(rates)", "0.5\n"]


def test_a_page_of_text_alone_fetches_no_python(visit, host):
    host.files = site_of(page_of(), title="Tea 101")
    page = visit().page
    expect(page).to_have_title("Counting tea · Tea 101")
    page.wait_for_load_state("networkidle")
    assert not set(first_files()) & set(host.requests)
