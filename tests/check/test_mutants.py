import ast

from command_line import edit, in_process, line_of
from proofbox.check.slips import slips_in


def test_each_kind_of_slip_is_made_once_and_nothing_else_changes():
    source = '''"""Doc."""
LAG = 7
def f(é, b):
    return f"{é:.4f} é days" if é < 2 and not b else max(é, 0.5)
# region Rows
ROWS = [1, 2, 3]
# endregion
'''
    slips = slips_in(source, ["LAG"])
    assert [slip.after for slip in slips if slip.line == 4] == [
        *("é < 2 or not b", "é <= 2", "3", "b", "'.3f'", "' é slip'", "min(é, 0.5)", "0.55"),
    ]
    assert [slip.line for slip in slips if slip.line != 4] == [6]
    assert len({ast.dump(ast.parse(each)) for each in [source, *(s.source for s in slips)]}) == 10


def test_slips_that_nothing_notices_are_listed_by_file_and_line(author):
    lesson = author / "lessons/tides"
    edit(lesson / "rebuild.py", "import Expectation,", "import Expectation, Line,")
    edit(lesson / "rebuild.py", 'Prints("Warmest day:     {:.1f}", ', 'Line("Warmest day", t=')
    old = 'Prints("Warmest average: {:.1f} over {} days", smooth.max(), window)'
    edit(lesson / "rebuild.py", old, 'Line("Warmest average", t=smooth.max(), days=window)')
    edit(lesson / "lesson.toml", "    return v", "    if len(values) < 1: return 0\n    return v")
    in_process("build", cwd=author)
    said = in_process("check", "--mutants", cwd=author)
    line = line_of(lesson / "box.py.jinja", " over ")
    assert f"box.py.jinja:{line}): ' over ' -> ' slip ' (changes the output)" in said
    line = line_of(lesson / "lesson.toml", "< 1")
    assert f"lesson.toml:{line}: len(values) < 1 -> len(values) <= 1\n" in said
    assert "min(smooth)" not in said
    assert "min(values)" not in said
