"""What learners do to an in-page runner. The faults of drafts and links are in their own files."""

import re

import pytest
from playwright.sync_api import expect

from site_support.host import hosting
from site_support.learner import PATIENCE_MILLISECONDS, Learner
from site_support.sample import SOURCE, output, with_values

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def visitor(browser, tea_site):
    with hosting(tea_site) as host, browser.new_context(service_workers="block") as context:
        errors = []
        context.on("weberror", lambda event: errors.append(event.error.message))
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        page = context.new_page()
        page.goto(f"{host.url}tea/")
        yield Learner(page)
    assert not errors


@pytest.fixture
def learner(visitor):
    """One visit serves all of these tests, as it must serve a learner who tries them all."""
    visitor.press("Reset")
    return visitor


def assert_recovers(learner):
    assert learner.run(SOURCE) == output()


def test_text_without_a_newline_shows_in_its_own_run(learner):
    assert learner.run('print("a", end="")') == "a"
    assert learner.run('print("b")') == "b\n"


def test_markup_is_shown_as_text(learner):
    shown = learner.run('import sys\nprint(type(1))\nprint("<b>x</b>", file=sys.stderr)')
    assert shown == "<class 'int'>\n<b>x</b>\n"
    assert learner.log.locator("b").count() == 0


def test_characters_split_across_writes_arrive_whole(learner):
    source = "import os\nfor byte in '£ 🍵 茶'.encode():\n    os.write(1, bytes([byte]))"
    assert learner.run(source) == "£ 🍵 茶"


def test_an_endless_loop_leaves_the_page_usable_and_can_be_stopped(learner):
    learner.run("while True: pass", state="running")
    learner.page.get_by_text("Hint").first.click()
    expect(learner.page.get_by_text("Think small.")).to_be_visible()
    learner.press("Stop")
    learner.wait("stopped")
    assert_recovers(learner)


def test_a_line_printed_before_stop_stays(learner):
    learner.run('print("before")\nwhile True: pass', state="running")
    expect(learner.log).to_have_text("before")
    learner.press("Stop")
    learner.wait("stopped", "live")
    assert learner.output() == "before\n"


def test_endless_output_is_cut_with_a_notice_only_when_something_was_cut(learner):
    assert len(learner.run('while True: print("tea")', state="stopped")) == 100_000
    expect(learner.box).to_contain_text("The output was cut after 100,000 characters.")
    assert len(learner.run('print("x" * 99_999)')) == 100_000
    expect(learner.box).not_to_contain_text("was cut")


def test_no_name_survives_a_run(learner):
    learner.run()
    shown = learner.run(re.sub("(?m)^LAG = .*\n", "", SOURCE), state="error")
    assert shown.endswith("NameError: name 'LAG' is not defined")


def test_no_changed_module_or_file_survives_a_run(learner):
    learner.run('import math\nmath.pi = 3\nopen("note.txt", "w").write("x")')
    source = 'import math, os\nprint(round(math.pi, 2), os.path.exists("note.txt"))'
    assert learner.run(source) == "3.14 False\n"
    assert_recovers(learner)


def test_random_numbers_differ_between_runs(learner):
    assert learner.run("import random\nprint(random.random())") != learner.run()


@pytest.mark.parametrize(
    "source",
    [
        "def f(): f()\nf()",
        "import functools\nf = functools.partial(print)\nf.__setstate__((f, (), {}, None))\nf()",
    ],
    ids=["in Python", "through C"],
)
def test_endless_recursion_gives_a_readable_error(learner, source):
    shown = learner.run(source, state="error")
    assert re.search("recursion", shown, re.IGNORECASE)
    assert len(shown.splitlines()) < 20
    assert_recovers(learner)


def test_endless_allocation_ends_at_a_stated_limit(learner):
    shown = learner.run("held = []\nwhile True: held.append(bytes(20_000_000))", state="error")
    assert re.search(r"at most [\d,]+ MB", shown)
    assert_recovers(learner)


def test_leaving_python_keeps_the_earlier_output(learner):
    for call, state in [("exit()", "done"), ("sys.exit(2)", "error"), ("os._exit(0)", "done")]:
        shown = learner.run(f'import os, sys\nprint("kept")\n{call}\nprint("late")', state)
        assert shown.startswith("kept\n")
        assert "late" not in shown
        assert_recovers(learner)


GAME = """import random
secret = random.randrange(10**9)
print("psst", secret)
while int(input("Guess: ")) != secret:
    print("No")
print("Yes")"""


def test_input_is_a_field_at_the_prompt_and_random_numbers_stay(learner):
    field, keyboard = learner.log.get_by_role("textbox", name="Guess:"), learner.page.keyboard
    learner.run(GAME, state="running")
    expect(learner.mark).to_have_text("Waiting for your input")
    secret = learner.output().split()[1]
    for guess in ("-1", "-2", secret):
        expect(field).to_be_focused()
        keyboard.type(f"{guess}\n")
    learner.wait("done", "live")
    assert (
        learner.output() == f"psst {secret}\nGuess: -1\nNo\nGuess: -2\nNo\nGuess: {secret}\nYes\n"
    )

    learner.press("Run")
    expect(field).to_be_focused()
    learner.press("Stop")
    learner.wait("stopped")
    expect(field).to_have_count(0)
    assert_recovers(learner)


def test_the_last_expression_shows_its_value(learner):
    assert learner.run("x = 6\nx * 7") == "42\n"
    assert learner.run("'a'") == "'a'\n"
    assert learner.run("[].sort()") == ""


def test_a_picture_shows_in_order_with_the_text_and_runs_no_script(learner):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20" onload="top.ran=1"/>'
    source = f"class P:\n    def _repr_svg_(self): return {svg!r}\nprint(1)\ndisplay(P())\nprint(2)"
    assert learner.run(source) == "1\n2\n"
    picture = learner.log.get_by_role("img")
    expect(picture).to_have_js_property("naturalWidth", 30)
    around = "image => [image.previousSibling.textContent, image.nextSibling.textContent, top.ran]"
    assert picture.evaluate(around) == ["1\n", "2\n", None]


def test_control_codes_do_what_they_do_in_a_terminal(learner):
    for writes, shown in [
        (["10%\r", "100%\r", "done\n"], "done\n"),
        (["abcdef\rXY"], "XYcdef"),
        (["a,b\r\nc\r\n"], "a,b\nc\n"),
        (["ab\b\b\b🍵\bc\a"], "cb"),
        (["long line\r\x1b[Kshort", "\x1b[?25l\x1b[8G!"], "short  !"),
        (["old\n\x1b[2J\x1b[Hnew"], "new"),
        (["\x1b[1;3", "1mred\x1b[0m plain \x1b[38;5;46mgreen"], "red plain green"),
    ]:
        source = f"import time\nfor text in {writes!r}:\n    print(text, end='', flush=True)"
        assert learner.run(f"{source}\n    time.sleep(0.06)") == shown
    look = "each => [getComputedStyle(each).color, getComputedStyle(each).fontWeight]"
    red, green = (learner.log.get_by_text(word).evaluate(look) for word in ("red", "green"))
    assert (red[1], green[1]) == ("700", "400")
    assert len({red[0], green[0], learner.log.evaluate(look)[0]}) == 3


def test_long_output_follows_its_end_until_the_learner_scrolls_up(learner):
    def after_more_lines(measure):
        expect(learner.log).to_contain_text(f"line {learner.output().count('line') + 60}")
        return learner.log.evaluate(f"log => {measure}")

    endless = "import time\nfor n in range(9000):\n    print('line', n)\n    time.sleep(0.003)"
    learner.run(endless, state="running")
    assert after_more_lines("log.scrollHeight - log.clientHeight - log.scrollTop") < 2
    assert learner.log.evaluate("log => log.scrollTop") > 0
    learner.log.evaluate("log => log.scrollTo(0, 40)")
    assert after_more_lines("log.scrollTop") == 40


def test_pasted_code_runs_or_gets_one_sentence(learner):
    for source in ("if 1:\n\xa0\xa0print(1)", "if 1:\n\tprint(1)", ">>> x = 1\n>>> print(x)\n1"):
        assert learner.run(source) == "1\n"
    assert "tabs" in learner.run("if 1:\n\tx = 1\n    y = 2", "error")


def test_what_needs_a_desktop_works_or_gets_one_sentence(learner):
    assert "mean(data)" in learner.run("import statistics\nhelp(statistics.mean)")
    for source, cause in [
        ('from zoneinfo import ZoneInfo\nZoneInfo("Europe/London")', "time zones"),
        ("print(__file__)", "not in a file"),
    ]:
        (sentence,) = learner.run(source, "error").splitlines()
        assert cause in sentence


def test_a_translator_is_told_to_leave_code_and_output_alone(learner):
    learner.run()
    parts = learner.page.locator(".cm-content, .log, .file, .caption code, .task pre")
    assert parts.evaluate_all("parts => new Set(parts.map(part => part.translate)).size") == 1
    assert not learner.log.evaluate("log => log.translate")
    assert learner.button("Run").evaluate("button => button.translate")


def test_the_rest_of_the_standard_library_works_even_in_the_first_run(visit):
    source = 'print("once")\nimport csv, tomllib\nprint(*csv.reader(["a,b"]), tomllib.loads("c=1"))'
    assert visit().run(source) == "once\n['a', 'b'] {'c': 1}\n"


def test_a_package_that_the_course_offers_works(visit, host, slugs):
    learner = visit(f"{host.url}{slugs[0]}/")
    assert learner.run("import numpy\nnumpy.arange(4).cumsum()") == "array([0, 1, 3, 6])\n"


def test_a_package_that_is_not_on_offer_gets_one_plain_sentence(learner):
    for source, advice in [
        ("import pandas", "standard library only."),
        ("!pip install x", "standard library only."),
        ("import statistcs", "Did you mean statistics?"),
    ]:
        (sentence,) = learner.run(source, "error").splitlines()
        assert sentence.endswith(advice)


@pytest.mark.parametrize("fault", ["json.loads('{')", "x = = 1"])
def test_an_error_shows_own_frames_and_marks_its_line_until_the_next_edit(learner, fault):
    shown = learner.run(f"import json\n{fault}\nprint(3)", state="error")
    assert re.findall(r'File "(.*)", line (\d+)', shown) == [("<your code>", "2")]
    expect(learner.box.locator(".cm-fault")).to_have_text(fault)
    learner.editor.press("#")
    expect(learner.box.locator(".cm-fault")).to_have_count(0)


def test_a_wrong_value_gets_the_values_on_offer(learner):
    for lag in ('"30 days"', "30", "30d"):
        assert re.search("one of: .*0.*7d.*30d", learner.run(with_values(LAG=lag), "error"))
    shown = learner.run(with_values(VERSIONED="true"), "error")
    assert shown.endswith("VERSIONED can be one of: False, True")


def test_typed_quotes_stay_straight_and_pasted_curly_ones_are_explained(visit):
    learner = visit()
    for _ in ("before the editor has come", "after"):
        expect(learner.editor).to_have_attribute("autocorrect", "off")
        expect(learner.editor).to_have_attribute("spellcheck", "false")
        learner.wait_for_editor()
    learner.editor.fill("")
    learner.page.keyboard.type("""print("it's")""")
    assert learner.run() == "it's\n"
    assert "curly quotes" in learner.run(with_values(LAG="“30d”"), state="error")


def test_a_hundred_runs_and_stops_keep_two_workers_and_a_flat_heap(learner):
    page = learner.page
    learner.run("print(1)")
    learner.editor.fill("while True: pass")
    cycle = """async (box, times) => {
        const press = action => box.shadowRoot.querySelector(`[data-action=${action}]`).click();
        for (let turn = 0; turn < times; turn++) {
            press("run");
            // Some runs are stopped as they start, and others in the middle of the loop.
            do await new Promise(resolve => setTimeout(resolve, 5));
            while (turn % 10 === 0 && box.dataset.state !== "running");
            press("stop");
        }
    }"""
    devtools = page.context.new_cdp_session(page)

    def heap_after(times):
        learner.box.evaluate(cycle, times)
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Runtime.getHeapUsage")["usedSize"]

    before = heap_after(10)
    assert heap_after(100) - before < 1_000_000
    assert_recovers(learner)
    assert 1 <= learner.settled_workers() <= 2


def test_code_reaches_neither_the_network_nor_the_page(visit, host):
    learner = visit()
    learner.run()
    learner.page.evaluate("localStorage.secret = 'kept'")
    port = host.url.split(":")[2].partition("/")[0]
    for attempt in (
        f"import urllib.request\nurllib.request.urlopen('{host.url}reached', timeout=1)",
        f"import http.client\nc = http.client.HTTPConnection('127.0.0.1', {port}, timeout=1)\n"
        "c.request('GET', '/course/reached')\nc.getresponse()",
        "import js\nprint(js.localStorage.secret)",
        f"from pyodide.code import run_js\nrun_js('fetch(\"{host.url}reached\")')",
    ):
        assert "kept" not in learner.run(attempt, state="error")
    assert not {"reached", "/"} & set(host.requests)


def test_even_javascript_in_pythons_frame_is_confined(visit, host):
    learner = visit()
    learner.run()
    (frame,) = learner.page.main_frame.child_frames
    reached = frame.evaluate(
        """async url => {
            const attempts = {
                network: () => fetch(url, {mode: "no-cors"}),
                page: () => parent.document.title,
                storage: () => localStorage.length,
                database: () => indexedDB.open("x"),
                arithmetic: () => 1 + 1,
            };
            const reached = [];
            for (const [name, attempt] of Object.entries(attempts))
                try { await attempt(); reached.push(name); } catch {}
            return reached;
        }""",
        f"{host.url}reached",
    )
    assert reached == ["arithmetic"]
    assert "reached" not in host.requests
