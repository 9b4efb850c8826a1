"""Each mistake in a lesson names its file and line."""

import os

import pytest

from command_line import edit, in_process, line_of, proofbox
from proofbox.check import running
from proofbox.course import blame

PRINT = '    print(f"Warmest day'
BOX_MISTAKES = {
    "undefined name": ("results.windows }}\nTEMP", "widows }}\nTEMP", "widows", 2, "undefined"),
    "missing key": ("results.windows }}\nTEMP", "results.nope }}\nTEMP", "nope", 2, "'nope'"),
    "template syntax": ("| wrapped }}", "| wrapped }", "| wrapped", 2, "unexpected"),
    "default not offered": ('"WINDOW", 3', '"WINDOW", 4', '"WINDOW", 4', 2, "not among 1, 3"),
    "python syntax": ("def main():", "def main()", "def main", 1, "SyntaxError"),
    "third party": ("import sys", "import sys, numpy", "numpy", 1, "standard library only"),
    "never ends": (PRINT, f"    while True: pass\n{PRINT}", "while True", 1, "had not ended"),
    "never ends at one setting": (
        PRINT,
        f"    while WINDOW == 5: pass\n{PRINT}",
        "while WINDOW",
        1,
        "with WINDOW = 5: the code had not ended",
    ),
    "endless output": (PRINT, f"    while 1: print(9**99)\n{PRINT}", "while 1", 1, "more than"),
    "unstable": (
        PRINT,
        f"    print(__import__('random').random())\n{PRINT}",
        "random()",
        1,
        "prints differently on two runs",
    ),
    "another text in the browser": (
        PRINT,
        f"    print(sys.platform)\n{PRINT}",
        "sys.platform",
        1,
        "Pyodide's Python 3.14 'emscripten'",
    ),
    "no rebuild": (PRINT, f"    print('Days:', 14)\n{PRINT}", "Days:", 1, "printed 'Days: 14'"),
    "one setting only": (
        PRINT,
        f"    1 / (WINDOW - 5)\n{PRINT}",
        "1 / (",
        1,
        "with WINDOW = 5: ZeroDivisionError",
    ),
}


@pytest.mark.parametrize(
    ("old", "new", "marker", "status", "cause"), BOX_MISTAKES.values(), ids=BOX_MISTAKES
)
def test_a_mistake_in_the_box_template(author, monkeypatch, old, new, marker, status, cause):
    if "while" in new:
        monkeypatch.setattr(running, "SECONDS", 1)
    template = author / "lessons/tides/box.py.jinja"
    edit(template, old, new)
    said = in_process("build", cwd=author, status=status)
    assert f"lessons/tides/box.py.jinja:{line_of(template, marker)}" in said
    assert cause in said
    assert not (author / "dist").exists()
    assert not (author / "boxes").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("lesson.md", "results.temperatures | length", "dayz", "'dayz' is undefined"),
        ("lesson.toml", "`max` finds", "{{ maks }} finds", "'maks' is undefined"),
        ("rebuild.py", '["temperatures"]', '["degrees"]', "KeyError: 'degrees'"),
        ("rebuild.py", "window: int)", "size: int)", "mend the arguments of `expect`"),
        ("rebuild.py", "import numpy as np", "import numpy as", "SyntaxError"),
        ("rebuild.py", "import numpy as np", "exit()", "this exits"),
        ("rebuild.py", "smooth = np", "__import__('os')._exit(0); smooth = np", "this exits"),
        ("rebuild.py", "{:.1f} over", "{peak:.1f} over", "KeyError: 'peak'"),
    ],
)
def test_a_mistake_in_another_file(author, file, old, new, cause):
    path = author / "lessons/tides" / file
    line = line_of(path, old)
    edit(path, old, new)
    said = in_process("build", cwd=author, status=2)
    assert f"lessons/tides/{file}:{line}: " in said
    assert cause in said


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        ("summary =", "sumary =", 2, "Did you mean 'summary'?"),
        ("format = 1", "format = 2", 2, "Upgrade Proofbox"),
        ('answer = "It lowers it"', 'answer = "It lower it"', 2, "Did you mean 'It lowers it'"),
    ],
)
def test_a_mistake_in_the_description_or_a_task(author, old, new, status, cause):
    edit(author / "lessons/tides/lesson.toml", old, new)
    said = in_process("build", cwd=author, status=status)
    assert "lessons/tides/lesson.toml" in said
    assert cause in said


def test_a_slip_too_small_to_print_is_caught_unrounded(author):
    edit(author / "lessons/tides/box.py.jinja", "window]) for", "window]) + 1e-9 for")
    said = in_process("build", cwd=author, status=1)
    assert "with WINDOW = 1: moving_average(TEMPERATURES, WINDOW)[0]: the box has 14.2000" in said


@pytest.mark.parametrize(
    ("name", "cause"), [("tides", "already"), ("leak-audit", "already"), ("../up", "small letters")]
)
def test_new_overwrites_nothing(author, name, cause):
    assert cause in in_process("new", name, cwd=author, status=2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Warmest day", "Coldest day"),
        ("{max(smooth):.1f}", "{max(smooth):.2f}"),
        (' days")', ' days")\n    print("So this is harmless.")'),
    ],
)
def test_words_and_precision_are_checked(author, old, new):
    edit(author / "lessons/tides/box.py.jinja", old, new)
    assert "with WINDOW = 1: the box printed" in in_process("build", cwd=author, status=1)


def test_a_typo_in_an_unrounded_names_the_rebuilds_line(author):
    rebuild = author / "lessons/tides/rebuild.py"
    edit(rebuild, "(TEMPERATURES,", "(TEMPS,")
    said = in_process("build", cwd=author, status=1)
    assert f"rebuild.py:{line_of(rebuild, 'TEMPS')} asks for" in said
    assert "NameError: name 'TEMPS'" in said


def test_a_worked_example_is_run(author):
    template = author / "lessons/tides/box.py.jinja"
    example = "\n\n    >>> moving_average([1, 2, 6], 2)\n    [1.5, 4.0]\n    "
    edit(template, "`window` values.", f"`window` values.{example}")
    in_process("build", cwd=author)
    edit(template, "4.0]", "4.5]")
    said = in_process("build", cwd=author, status=1)
    assert f"box.py.jinja:{line_of(template, '>>>')})" in said
    assert "the example says '[1.5, 4.5]', the box gives '[1.5, 4.0]'" in said


def test_after_reaches_what_no_setting_does(author):
    rebuild = author / "lessons/tides/rebuild.py"
    edit(rebuild, "import Expectation", "import After, Expectation")
    refusal = 'After("WINDOW = 2; main()", Prints("WINDOW must be one of [1, 3, 5, 7]."))'
    edit(rebuild, "    yield Unrounded", f"    yield {refusal}\n    yield Unrounded")
    in_process("build", cwd=author)
    edit(author / "lessons/tides/box.py.jinja", "must be", "may be")
    assert "the box printed 'WINDOW may be" in in_process("build", cwd=author, status=1)


def test_an_endless_loop_in_a_rebuild_is_cut_short(author, monkeypatch):
    rebuild = author / "lessons/tides/rebuild.py"
    in_process("build", cwd=author)
    edit(rebuild, "    smooth = np", "    while True: window += 1\n    smooth = np")
    monkeypatch.setattr(blame, "SECONDS", 0.5)
    said = in_process("build", cwd=author, status=2)
    assert f"rebuild.py:{line_of(rebuild, 'while True')}: this had not ended" in said


def test_two_saves_in_one_second_run_the_second(author, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    rebuild = author / "lessons/tides/rebuild.py"
    saved = rebuild.stat()
    proofbox("build", cwd=author)
    edit(rebuild, "smooth.max()", "smooth.min()")
    os.utime(rebuild, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert "the box printed" in proofbox("build", cwd=author, status=1)


def test_a_rebuild_that_shares_the_findings_is_not_called_independent(author):
    (author / "lessons/tides/findings.py").write_text("def findings(results):\n    return {}\n")
    assert "shares code" not in in_process("build", cwd=author)
    assert "shares no code" in (author / "dist/index.html").read_text("utf-8")
    edit(
        author / "lessons/tides/rebuild.py", "import numpy", "from . import findings\nimport numpy"
    )
    assert "rebuild.py shares code with findings.py" in in_process("build", cwd=author)
    assert "shares no code" not in (author / "dist/index.html").read_text("utf-8")


def test_all_mistakes_are_told_in_one_run(author):
    in_process("new", "moon", cwd=author)
    edit(author / "lessons/moon/lesson.md", "21.9\n", "22.9\n")
    edit(author / "lessons/moon/lesson.md", "## Try it", "![A moon](moon.png)")
    edit(author / "lessons/tides/box.py.jinja", "max(smooth)", "min(smooth)")
    edit(author / "lessons/tides/lesson.toml", "cases =", "casses =")
    said = in_process("build", cwd=author, status=2)
    for cause in ("output block has '22.9'", "moon.png", "the box printed", "key 'casses'"):
        assert cause in said
