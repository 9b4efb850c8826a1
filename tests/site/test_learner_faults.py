"""What learners do to an in-page runner. The faults of drafts and links are in their own files."""

import re

import pytest
from playwright.sync_api import expect

from site_support.sample import SOURCE, output, with_values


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


def test_input_gets_one_plain_sentence(learner):
    assert re.fullmatch(r"[^.\n]*edit the constants[^.\n]*\.", learner.run("input()", "error"))


def test_the_rest_of_the_standard_library_works_even_in_the_first_run(learner):
    source = 'print("once")\nimport csv, tomllib\nprint(*csv.reader(["a,b"]), tomllib.loads("c=1"))'
    assert learner.run(source) == "once\n['a', 'b'] {'c': 1}\n"


def test_numpy_gets_one_plain_sentence(learner):
    shown = learner.run("import numpy", "error")
    assert re.fullmatch(r"[^.\n]*numpy[^.\n]*standard library only\.", shown)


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


def test_typed_quotes_stay_straight_and_pasted_curly_ones_are_explained(learner):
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


def test_code_reaches_neither_the_network_nor_the_page(learner, host):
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


def test_even_javascript_in_pythons_frame_is_confined(learner, host):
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
