"""Each mistake in a lesson names its file and line."""

import pytest

from command_line import edit, line_of, proofbox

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
        "with WINDOW = 5: the box had not ended",
    ),
    "prints for ever": (PRINT, f"    while True: print()\n{PRINT}", "while True", 1, "more than"),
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
        "Pyodide 'emscripten'",
    ),
    "no rebuild": (PRINT, f"    print('Days:', 14)\n{PRINT}", "Days:", 1, "no figure for it"),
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
def test_a_mistake_in_the_box_template(author, old, new, marker, status, cause):
    template = author / "lessons/tides/box.py.jinja"
    edit(template, old, new)
    said = proofbox("build", cwd=author, status=status)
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
    ],
)
def test_a_mistake_in_another_file(author, file, old, new, cause):
    path = author / "lessons/tides" / file
    line = line_of(path, old)
    edit(path, old, new)
    said = proofbox("build", cwd=author, status=2)
    assert f"lessons/tides/{file}:{line}: " in said
    assert cause in said


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        ("summary =", "sumary =", 2, "Did you mean 'summary'?"),
        ("format = 1", "format = 2", 2, "Upgrade Proofbox"),
        ("values.index(max(values))", "0", 1, "the solution does not pass"),
        ("return None", "return values.index(max(values))", 1, "the untouched box passes"),
        ("return max(values)", "return values.index(max(values))", 1, "wrong answer 1 passes"),
    ],
)
def test_a_mistake_in_the_description_or_a_task(author, old, new, status, cause):
    edit(author / "lessons/tides/lesson.toml", old, new)
    said = proofbox("build", cwd=author, status=status)
    assert "lessons/tides/lesson.toml" in said
    assert cause in said


def test_a_slip_too_small_to_print_is_caught_unrounded(author):
    edit(author / "lessons/tides/box.py.jinja", "window]) for", "window]) + 1e-9 for")
    said = proofbox("build", cwd=author, status=1)
    assert "with WINDOW = 1: moving_average(TEMPERATURES, WINDOW)[0]: the box has 14.2000" in said


@pytest.mark.parametrize(
    ("name", "cause"), [("tides", "already"), ("leak-audit", "already"), ("../up", "small letters")]
)
def test_new_overwrites_nothing(author, name, cause):
    assert cause in proofbox("new", name, cwd=author, status=2)
