"""What learners do wrong, on both editions. Each edition runs all cases as one batch."""

from base64 import b64encode
from unittest.mock import ANY

import pytest

from proofbox.runtime import Failure, Job, Outcome, Probe

TRACEBACK = "Traceback (most recent call last):\n"
NO_INPUT = "Nobody can type an answer to input() here, so put the value in the code."
NO_END = "Typed input has no end here, so read it one line at a time, with input()."
NO_NUMPY = "There is no numpy here: boxes have Python's standard library only."
CURLY = "This line has curly quotes, which word processors put in. Type \" or ' instead."
NO_PIP = (
    "Delete this line, as nothing is installed by hand here: "
    "boxes have Python's standard library only."
)
TOO_MANY = "One run may show at most 100 pictures, of 20 MB in all."
DRAWN = """
class Png:
    def _repr_svg_(self): return None
    def _repr_png_(self): return b"\\x89PNG", {}
class Svg:
    def _repr_svg_(self): return "<svg>é</svg>"
"""
PNG = "data:image/png;base64,iVBORw=="
SVG = "data:image/svg+xml;base64," + (
    b64encode('<svg xmlns="http://www.w3.org/2000/svg">é</svg>'.encode()).decode()
)


def done(output="", probe=None):
    return Outcome("done", output, probe=probe)


def error(message, line=None, output=""):
    return Outcome("error", output, Failure(message, line))


EXACT = {
    "no newline": ('print("a", end="")', done("a")),
    "streams in order": (
        'import sys; print(1); print("<b>", file=sys.stderr); print(2)',
        done("1\n<b>\n2\n"),
    ),
    "characters split across writes": (
        'import sys\nfor byte in "£😀日".encode(): sys.stdout.buffer.write(bytes([byte]))',
        done("£😀日"),
    ),
    "an unfinished character": (r'import sys; sys.stdout.buffer.write(b"\xc2")', done("�")),
    "exactly the limit": ('print("😀" * 99_999)', done("😀" * 99_999 + "\n")),
    "endless output": ("while True: print(1)", Outcome("stopped", "1\n" * 50_000, cut_at=100_000)),
    "one huge write": ('print("é" * 10**7)', Outcome("stopped", "é" * 100_000, cut_at=100_000)),
    "spoil the interpreter": ("import math, sys; math.pi = 3; LAG = 1; sys.stdout = None", done()),
    "then find it clean": (
        'import math; print(math.pi, "LAG" in dir(), __name__)',
        done("3.141592653589793 False __main__\n"),
    ),
    "exit": ("print(1); exit(); print(2)", done("1\n")),
    "exit with 0": ("import sys; sys.exit(0)", done()),
    "exit with 2": (
        "import sys; print(1); sys.exit(2)",
        error("The code exited with status 2.", output="1\n"),
    ),
    "exit with a message": ('import sys; sys.exit("LAG is 1d or 7d")', error("LAG is 1d or 7d")),
    "os._exit": ("import os; print(1); os._exit(0)", done("1\n")),
    "os._exit with 3": ("import os; os._exit(3)", error("The code exited with status 3.")),
    "input": ("\ninput()", error(NO_INPUT, 2)),
    "input until valid": (
        "while True:\n try: int(input())\n except Exception: pass",
        error(NO_INPUT, 2),
    ),
    "stdin": ("import sys; sys.stdin.read()", error(NO_END, 1)),
    "numpy": ("import numpy.linalg", error(NO_NUMPY, 1)),
    "the bridge": ("import js", error(NO_NUMPY.replace("numpy", "js"), 1)),
    "tkinter": (
        "import tkinter",
        error("Python in the browser comes without the tkinter module.", 1),
    ),
    "a misspelt module": (
        "import statistcs",
        error("There is no statistcs here. Did you mean statistics?", 1),
    ),
    "pip": ("x = 1\n!pip install numpy", error(NO_PIP, 2)),
    "a notebook's command": (
        "%matplotlib inline",
        error("Delete this line: it is a command for a notebook, not Python.", 1),
    ),
    "__file__": (
        "print(__file__)",
        error("As in a notebook, this code is not in a file, so there is no __file__.", 1),
    ),
    "no-break spaces": ("if 1:\n\xa0\xa0print(1,\xa0'\xa0é')\u200b # it's", done("1 \xa0é\n")),
    "a pasted session": (
        ">>> for n in 1, 2:\n...     print(n)\n...\n1\n2\n>>> exit('no')",
        error("no", output="1\n2\n"),
    ),
    "a prompt among code": (
        "x = 1\n>>> x",
        error("Delete the >>> at the start of this line: it is Python's prompt, not code.", 2),
    ),
    "a no-break space in a field": (
        "print(f'{1\xa0}')",
        error(
            "This line has an invisible character, as pasted text can: type it again by hand.", 1
        ),
    ),
    "tabs": ("if 1:\n\tprint(1)", done("1\n")),
    "tabs and spaces": (
        "if 1:\n    x = 1\n\tprint(x)",
        error("Some lines are indented with tabs and others with spaces: use spaces for all.", 3),
    ),
    "the last expression": (Job("x = 'é'\n1\nx * 2  # twice", echo=True), done("'éé'\n")),
    "the last expression of a script": ("6 * 7", done()),
    "a last expression that is None": (Job("print(1)", echo=True), done("1\n")),
    "a semicolon": (Job("'é' ;", echo=True), done()),
    "an expression in a block": (Job("if 1:\n    2", echo=True), done()),
    "an expression that ends indented": (Job("max(\n    1, (2))", echo=True), done("2\n")),
    "an empty cell": (Job("", echo=True), done()),
    "annotations": ("from __future__ import annotations\ndef f(x: Row): pass", done()),
    "pictures": (
        Job(f"{DRAWN}display(Png(), 1, Png)\nSvg()", echo=True),
        Outcome("done", "1\n<class '__main__.Png'>\n", pictures=(PNG, SVG)),
    ),
    "no pictures from a prelude": (Job("", prelude=(f"{DRAWN}display(Png())",)), done()),
    "endless pictures": (
        f"{DRAWN}while True: display(Png())",
        Outcome("error", "", Failure(TOO_MANY), pictures=(PNG,) * 100),
    ),
    "own frames only": (
        "import statistics\ndef f():\n    statistics.mean([])\nf()",
        error(
            f'{TRACEBACK}  File "<your code>", line 4, in <module>\n    f()\n    ~^^\n'
            '  File "<your code>", line 3, in f\n    statistics.mean([])\n    ~~~~~~~~~~~~~~~^^^^\n'
            "statistics.StatisticsError: mean requires at least one data point",
            3,
        ),
    ),
    "syntax error": (
        "x = 1\r\nif x\r\n",
        error("  File \"<your code>\", line 2\n    if x\n        ^\nSyntaxError: expected ':'", 2),
    ),
    "prelude and probe": (
        Job("b = a + 1", prelude=("a = 1; print(a)",), probe="print(b)"),
        done(probe=Probe("2\n")),
    ),
    "probe's assertion": (
        Job("", probe='print(1); assert 0, "Too low."'),
        done(probe=Probe("1\n", "Too low.")),
    ),
    "probe's bare assertion": (
        Job("", probe="assert 0"),
        done(probe=Probe("", "The check did not pass.")),
    ),
    "learner's assertion under a probe": (
        Job("def f():\n    assert 0, 1", probe="f()"),
        done(
            probe=Probe(
                "",
                f'{TRACEBACK}  File "<your code>", line 2, in f\n    assert 0, 1\n           ^\n'
                "AssertionError: 1",
                line=2,
            )
        ),
    ),
    "exit under a probe": (
        Job("def f(): exit()", probe="assert f() == 1"),
        done(probe=Probe("", "The code exited with status 0.")),
    ),
    "a huge message": ("exit('a' * 10**6)", error(f"{'a' * 5000}\n...\n{'a' * 5000}")),
    "no probe after a failure": (Job("exit('no')", probe="print(1)"), error("no")),
}
ENDINGS = {
    "a line with signs": (
        'x = "£−€" + 1',
        '+ 1\n        ~~~~~~^~~\nTypeError: can only concatenate str (not "int") to str',
        1,
    ),
    "a deleted name": ("print(LAG)", "NameError: name 'LAG' is not defined", 1),
    "a misspelt name": ("x = true", "Did you mean: 'True'?", 1),
    "a mistake in a pasted session": (
        ">>> 1\n1\n>>> 1 / 0",
        "~~^~~\nZeroDivisionError: division by zero",
        3,
    ),
    "a mistake in the last expression": (Job("x = 0\n1 / x", echo=True), "by zero", 2),
    "curly quotes": ("\nLAG = “7d”", CURLY, 2),
    "one curly quote": ('LAG = "7d”', CURLY, 1),
    "curly quotes inside text": ('print("“a”"', "'(' was never closed", 1),
    "recursion": ("def f():\n    f()\nf()", "RecursionError: maximum recursion depth exceeded", 2),
    "a low recursion limit": ("import sys; sys.setrecursionlimit(9); 1 / 0", "by zero", 1),
    "recursion through C": (
        "import functools\nf = functools.partial(lambda: f())\nf()",
        "calls itself without end.",
        None,
    ),
    "one huge allocation": ("bytes(10**9)", "at most 512 MB of memory.", 1),
    "endless allocation": (
        "def fill(rows):\n    while True: rows.append([0] * 500)\nfill([])",
        "at most 512 MB of memory.",
        ANY,  # Python may have no room left to note the line
    ),
}
RANDOM = "import random; print(random.random())"
CASES = {name: case[0] for name, case in (EXACT | ENDINGS).items()} | {1: RANDOM, 2: RANDOM}


@pytest.fixture(scope="module", params=["light", "full"])
def outcomes(request, run_on):
    return dict(zip(CASES, run_on(request.param, *CASES.values()), strict=True))


@pytest.mark.parametrize("name", EXACT)
def test_outcome(outcomes, name):
    assert outcomes[name] == EXACT[name][1]


@pytest.mark.parametrize("name", ENDINGS)
def test_error_is_explained(outcomes, name):
    _, ending, line = ENDINGS[name]
    assert outcomes[name].failure.message.endswith(ending)
    assert outcomes[name].failure.line == line


def test_random_numbers_differ_between_runs(outcomes):
    assert float(outcomes[1].output) != float(outcomes[2].output)


def test_a_stopped_job_keeps_all_that_it_printed(run_on):
    flood = "for n in range(1000): print(n)\n"
    jobs = ("print(1)\nwhile True: pass", f"{flood}while True: pass", "print(2)")
    assert run_on("light", *jobs, timeout=1) == [
        Outcome("stopped", "1\n"),
        Outcome("stopped", "".join(f"{n}\n" for n in range(1000))),
        done("2\n"),
    ]


def test_what_the_browser_lacks_is_said_in_a_sentence(run_on):
    own, standard, zone = run_on(
        "full",
        "def f():\n    'Mine.'\nhelp(f); help(len); help()",
        "import statistics; help(statistics.mean)",
        "from zoneinfo import ZoneInfo; ZoneInfo('Europe/London')",
    )
    assert "Mine." in own.output
    assert "Return the number of items" in own.output
    assert own.output.endswith("as in help(len).\n")
    assert "left out" not in own.output
    assert "mean(data)" in standard.output
    assert standard.output.endswith("See https://docs.python.org/3/library/statistics.html\n")
    assert zone.failure.message.startswith("There are no named time zones here")


def test_a_png_may_be_given_in_base64(run_on):
    (outcome,) = run_on("full", f"{DRAWN}Png._repr_png_ = lambda _: 'iVBORw=='\ndisplay(Png())")
    assert outcome.pictures == (PNG,)


def test_no_change_to_files_survives(run_on):
    look = "import csv, os; print(os.getcwd(), os.listdir(), os.listdir('/tmp'), os.dup(1))"
    spoil = "import os, sys; open('a', 'w').write('1'); os.chdir('/'); os.remove(sys.path[0])"
    before, spoiling, after = run_on("full", look, spoil, look)
    assert spoiling == done()
    assert before == after == done("/home/web_user [] [] 3\n")


def test_endless_writing_to_a_file_fails(run_on):
    (outcome,) = run_on("full", "file = open('a', 'wb')\nwhile True: file.write(bytes(10**6))")
    assert outcome.failure.message.endswith("No space left on device")
