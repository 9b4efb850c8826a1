"""The value that a cell shows, against Python's own reading of the code."""

import ast
import itertools
from contextlib import suppress

import pytest

from proofbox.runtime import Job, run_jobs

LINES = (
    *("x", "x = 2", "x = 3 \\", "+ 1", " x", "x;", "x; x * 5", "if x:", "else: 7", "@id", "\\"),
    *("x = (4,", "x)", 'x = """', '# """', "# no\rx = 9", "", "*'ab', x", "(x := 6)", "\fx"),
)


def shown_by_python(code):
    tree, names = ast.parse(code), {}
    has_value = isinstance(tree.body[-1], ast.Expr)
    last = tree.body.pop().value if has_value else None
    exec(compile(tree, "", "exec"), names)
    value = last and eval(compile(ast.Expression(last), "", "eval"), names)
    is_hushed = has_value and code.encode().splitlines()[last.end_lineno - 1].endswith(b";")
    return ("" if value is None or is_hushed else f"{value!r}\n"), f"{names['x']!r}\n"


@pytest.mark.parametrize("echo", [False, True])
def test_the_light_edition_compiles_a_job_in_a_step_of_its_own(run_on, echo):
    job = Job("import _cell\nprint(len(_cell.ready))", echo=echo)
    assert [each.output for each in run_on("light", job, job)] == ["1\n"] * 2


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_any_two_last_lines_show_what_python_makes_of_them():
    codes = ["\n".join(["x = 1", *lines]) for lines in itertools.product(LINES, repeat=2)]
    expected = dict.fromkeys(codes)
    for code in codes:
        with suppress(SyntaxError, TypeError):
            expected[code] = shown_by_python(code)
    assert sum(map(bool, expected.values())) > 100
    outcomes = run_jobs([Job(code, echo=True, probe="print(repr(x))") for code in codes], 60)
    found = [None if each.failure else (each.output, each.probe.output) for each in outcomes]
    assert dict(zip(codes, found, strict=True)) == expected
