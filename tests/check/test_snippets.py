"""Snippets and several boxes, from an author's files to the checked model."""

import json
import shutil
import time

import pytest

from command_line import edit, in_process, write
from proofbox.check import running

FIRST = """# Rates

```python run id=rates
rates = [0.8, 0.5, 0.44]
print(max(rates))
```

```output
0.8
```

```python run id=low after=rates
low = min(rates)
low
```

```python run after=low raises
print(low)
rates[3]
```
"""


def build(folder, text, status=0):
    return in_process("build", cwd=write(folder, {"lessons/a/lesson.md": text}), status=status)


def outputs(folder):
    boxes = json.loads((folder / "dist/boxes.json").read_bytes())["boxes"]
    return [variant["output"] for box in boxes for variant in box["variants"]]


def test_one_markdown_file_is_a_lesson(tmp_path):
    assert build(tmp_path, FIRST).startswith("Checked 3 snippets in CPython and Pyodide.\n")
    assert outputs(tmp_path) == ["0.8\n", "0.44\n", "0.44\n"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dist", "lessons"]


def test_a_lesson_needs_no_code(tmp_path):
    assert "There is no code to check." in build(tmp_path, "# Welcome\n\nHello.\n")
    assert "Hello." in (tmp_path / "dist/a/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("\n0.8\n", "\n0.9\n", "lesson.md:4: the snippet printed '0.8', and its output block has"),
        (" raises", "", "lesson.md:19: IndexError: list index out of range. If that is meant"),
        ("rates[3]", "rates[2]", "it is marked `raises`, but ends well"),
        ("min(rates)", "min(rates", "lesson.md:13: SyntaxError"),
        ("\nlow\n", "\nimport sys; sys.platform\n", "prints differently in the browser"),
        ("\nlow\n", "\nlazy import json\n", "SyntaxError: invalid syntax. In CPython 3."),
        ("\nlow\n", "\nfrozendict()\n", "ends well, but learners have Pyodide's Python 3.14"),
        ("rates[3]", "frozendict(a=rates)['a'][3]", "it raises IndexError, but learners"),
        ("rates[3]", "import profiling\nrates[3]", "There is no profiling here"),
        ("rates[3]", "import profiling\nraise SystemExit(3)", "There is no profiling here"),
        ("\nlow\n", "\nimport os; os._exit(0)\n", "ended the interpreter itself"),
    ],
)
def test_a_snippet_that_fails_is_told_alone_with_its_line(tmp_path, old, new, complaint):
    _, failure = build(tmp_path, FIRST.replace(old, new), status=1).splitlines()
    assert complaint in failure


def test_raises_takes_every_error_that_both_pythons_raise(tmp_path):
    codes = (
        "import json\njson.loads('')",
        "raise ValueError('two\\nlines')",
        "raise ExceptionGroup('both', [KeyError(1)])",
        "class Late(Exception): pass\nraise Late",
        "import no_such_thing",
        "import sys\nsys.exit(3)",
        "print(1",
        "def f(): g()\ndef g(): f()\nf()",
    )
    text = "# A\n" + "".join(f"```python run raises\n{code}\n```\n" for code in codes)
    assert build(tmp_path, text).startswith("Checked 8 snippets")


def test_a_snippet_that_ends_its_process_hides_no_later_mistake(tmp_path):
    codes = ("import os; os._exit(0)", "1", "1 / 0")
    text = "# A\n" + "".join(f"```python run\n{code}\n```\n" for code in codes)
    _, ended, divided = build(tmp_path, text, status=1).splitlines()
    assert "ended the interpreter itself" in ended
    assert "lesson.md:9: ZeroDivisionError" in divided


def test_an_endless_loop_is_not_awaited_again_in_all_that_builds_on_it(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 2)
    text = "# A\n```python run id=loop\nwhile True: pass\n```\n"
    started = time.monotonic()
    said = build(tmp_path, text + "```python run after=loop\n1\n```\n" * 15, status=1)
    assert time.monotonic() - started < 20
    _, failure = said.splitlines()
    assert "lesson.md:3: the code had not ended" in failure


def test_only_the_code_that_needs_the_full_edition_is_named_with_its_cost(tmp_path):
    said = build(
        tmp_path, FIRST.replace("# Rates", "# Rates\n```python run id=db\nimport sqlite3\n```")
    )
    assert "a: to run db, learners wait for the full edition of Python, " in said


def test_a_further_box_has_its_own_file_and_rebuild(author):
    lesson = author / "lessons/tides"
    shutil.copy(lesson / "box.py.jinja", lesson / "cold.py.jinja")
    edit(lesson / "cold.py.jinja", "Warmest day:     {max", "Coldest day:     {min")
    edit(lesson / "lesson.md", "## Try it", '{{ box("cold") }}')
    assert "has no function `expect_cold`" in in_process("build", cwd=author, status=2)
    rebuild = (lesson / "rebuild.py").read_text("utf-8")
    cold = rebuild.replace("def expect", "def expect_cold").replace("Warmest day", "Coldest day")
    (lesson / "rebuild.py").write_text(
        rebuild + cold.replace("temperatures.max", "temperatures.min")
    )
    assert "Wrote boxes/tides.cold.py" in in_process("build", cwd=author)
    assert outputs(author)[-1].startswith("Coldest day:     13.1\n")


def test_a_slider_from_min_max_and_step(author):
    old, new = "choices=results.windows", "min=1, max=7, step=2"
    in_process("build", cwd=author)
    before = (author / "dist/tides/index.html").read_bytes()
    edit(author / "lessons/tides/box.py.jinja", ", ordered=True", "")
    edit(author / "lessons/tides/box.py.jinja", old, new)
    in_process("build", cwd=author)
    assert (author / "dist/tides/index.html").read_bytes() == before


def test_what_only_the_check_needs_is_not_laid_on_learners(author):
    question = "    yield Unrounded(\"__import__('sqlite3').paramstyle\", 'qmark')\n    yield Unr"
    edit(author / "lessons/tides/rebuild.py", "    yield Unr", question)
    assert "full edition" not in in_process("build", cwd=author)


def test_a_missing_package_is_told_with_its_fix(tmp_path):
    said = build(tmp_path, "# A\n```python run\nimport numpy\n```\n", status=1)
    assert said.endswith("To offer a package, add it to `packages` in lesson.toml\n")


def test_markdown_that_is_no_lesson_is_named(tmp_path):
    write(tmp_path, {"lessons/b.md": "# B", "lessons/c/index.md": "# C", "lessons/index.md": "Hi"})
    assert build(tmp_path, "# A").splitlines()[:3] == [
        "lessons/b.md is left out. A lesson is at lessons/b/lesson.md.",
        "lessons/c/index.md is left out. A lesson is at lessons/c/lesson.md.",
        "There is no code to check.",
    ]
