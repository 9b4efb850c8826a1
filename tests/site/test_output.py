import dataclasses
import re

from playwright.sync_api import expect

from site_support.host import first_files
from site_support.learner import Learner
from site_support.sample import SOURCE, output, site_of, tea_page


def highlighted(learner):
    return learner.log.locator("mark").all_text_contents()


def test_a_box_starts_idle_with_one_of_each_part(learner):
    for _ in ("before the editor has come", "after"):
        learner.wait("idle", "none")
        for part in (learner.editor, learner.log, learner.box.locator("[data-action=run]")):
            expect(part).to_have_count(1)
        learner.wait_for_editor()
    assert learner.output() == ""


def test_stored_output_shows_at_once_with_real_progress_and_live_replaces_it(new_page, host):
    release = host.hold_python()
    learner = Learner(new_page())
    learner.page.route("**/assets/*", lambda _: None)
    learner.page.goto(f"{host.url}tea/")
    learner.press("Run")
    learner.wait("loading", "stored")
    assert learner.output() == output()
    expect(learner.mark).to_have_text("Stored output")
    learner.page.unroute("**/assets/*")  # lets the waiting requests go on
    total = sum(host.files[name].stat().st_size for name in first_files()) / 1e6
    expect(learner.box).to_contain_text(f"Loading Python: {total / 2:.1f} of {total:.1f} MB")
    share = learner.box.get_by_role("progressbar").evaluate("bar => bar.position")
    assert 0.4 < share <= 0.5

    release()
    learner.wait("done", "live")
    expect(learner.mark).to_have_text("Live, and equal to the checked output")
    expect(learner.box.get_by_role("progressbar")).to_have_count(0)


def test_edited_code_is_never_given_stored_output(visit, host):
    release = host.hold_python()
    learner = visit()
    learner.press("Run")
    assert learner.run(SOURCE + "print(1)", state="loading") == ""
    learner.wait("loading", "none")
    release()
    learner.wait("done", "live")
    assert learner.output() == output() + "1\n"
    expect(learner.mark).to_have_text("Live output of edited code")


def test_stop_while_python_loads_cancels_the_run(visit, host):
    release = host.hold_python()
    learner = visit()
    learner.press("Run")
    learner.press("Stop")
    release()
    learner.wait_for_editor()
    learner.wait("stopped", "stored")


def test_the_checked_mark_goes_with_an_edit_and_returns_when_it_is_undone(learner):
    learner.run()
    learner.wait_for_editor()
    learner.editor.press("#")
    expect(learner.mark).to_have_text("The code has changed since this output")
    learner.editor.press("Backspace")
    expect(learner.mark).to_contain_text("equal to the checked output")


def test_live_output_that_differs_from_the_checked_one_says_so(visit, host):
    page = tea_page()
    variants = tuple(
        dataclasses.replace(each, output="coffee\n") for each in page.boxes[0].variants
    )
    box = dataclasses.replace(page.boxes[0], variants=variants)
    host.files = site_of(dataclasses.replace(page, boxes=(box,)))
    learner = visit()
    assert learner.run() == output()
    expect(learner.mark).to_have_text("Live, but unlike the checked output")


def test_a_stalled_download_offers_retry(new_page, host):
    release = host.hold_python()
    learner = Learner(new_page())
    learner.page.clock.install()
    learner.page.goto(f"{host.url}tea/")
    learner.press("Run")
    for _ in range(100):  # bytes that are still on their way start the wait afresh
        if learner.button("Retry").count():
            break
        learner.page.clock.fast_forward("00:21")
    expect(learner.box).to_contain_text("stalled")
    learner.wait("error", "stored")
    release()
    learner.press("Retry")
    learner.wait("done", "live")


def test_only_what_changed_since_the_last_run_is_highlighted(learner):
    learner.run()
    assert highlighted(learner) == []
    learner.box.get_by_role("slider").press("End")
    learner.wait("done", "live")
    assert highlighted(learner) == re.findall(r"sold (\d+)", output(LAG='"30d"'))
    learner.run()
    assert highlighted(learner) == []


def test_a_new_line_does_not_make_the_lines_after_it_look_changed(learner):
    learner.run(r'print("a 1\nb 2   x\nc 3")')
    after = "a 1\nnew line\nb 22  x\nc 3"
    assert learner.run(f"print({after!r})") == after + "\n"
    assert highlighted(learner) == ["new line", "22"]


def test_outputs_too_long_to_compare_are_shown_whole(learner):
    learner.run("for n in range(9000): print(n)")
    shown = learner.run("for n in range(9000): print(-n)")
    assert shown == "".join(f"{-n}\n" for n in range(9000))


def test_nothing_else_is_fetched_before_the_first_output(visit, host):
    release = host.hold_python()
    learner = visit(service_workers="allow")
    learner.press("Run")
    expect(learner.box).to_contain_text("Loading Python")
    learner.page.wait_for_timeout(300)
    assert sorted(host.requests) == sorted(["tea/index.html", *first_files()])
    release()
    learner.wait_for_editor()


def test_run_works_while_the_rest_of_the_page_is_still_coming(new_page, host):
    host.files["tea/index.html"] += b" " * 200_000
    host.hold("tea/index.html")
    page = new_page()
    page.goto(f"{host.url}tea/", wait_until="commit")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("proof-box")).to_have_attribute("data-output", "live")
    assert page.evaluate("document.readyState") == "loading"
