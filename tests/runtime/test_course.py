"""A course that offers packages, from its author's files to a learner's browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from command_line import edit, in_process, write
from site_support.host import files_in, hosting
from site_support.learner import Learner

pytestmark = pytest.mark.slow

LESSON = """# Sales

```python run id=mean
import numpy as np
sales = np.array([3.0, 5.0, 4.0])
print(sales.mean())
```

```output
4.0
```

```python run id=chart after=mean
import pygal
chart = pygal.Bar(title="Sales")
chart.add("2011", sales.tolist())
chart
```
"""
TASK = """packages = ["pygal", "tzdata"]
[[task]]
title = "Centre"
question = "Take the mean away."
box = "mean"
solution = "def centred(xs): return np.array(xs) - np.mean(xs)"
cases = ["[1, 3]"]
wrong = "def centred(xs): return np.array(xs)"
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    files = {
        "proofbox.toml": '[course]\npackages = ["numpy"]',
        "lessons/sales/lesson.md": LESSON,
        "lessons/sales/lesson.toml": TASK,
        "lessons/words/lesson.md": "# Words",
    }
    shutil.copy(Path(__file__).with_name("course") / "proofbox.lock", folder)
    return write(folder, files), in_process("build", cwd=folder)


def test_the_build_checks_with_the_packages_and_names_their_cost(course):
    _, said = course
    assert "2 snippets in CPython and Pyodide, and 1 task" in said
    assert re.search("the full edition of Python, .*numpy, .*pygal", said)
    assert "proofbox.lock" not in said


def test_a_task_that_needs_the_full_edition_has_it_stored(tmp_path):
    task = """[[task]]
title = "Lay out"
question = "Use tomllib."
solution = "def laid_out(x): return __import__('tomllib').loads(f'a={x}')"
cases = ["[1]"]"""
    write(tmp_path, {"lessons/a/lesson.md": "# A", "lessons/a/lesson.toml": task})
    in_process("build", cwd=tmp_path)
    worker = (tmp_path / "dist/proofbox-offline.js").read_text("utf-8")
    assert '"later": ["assets/python-full' in worker


def draw(page):
    """Returns the learner at the second snippet, which needs both packages."""
    learner = Learner(page, 1)
    learner.box.scroll_into_view_if_needed()
    learner.run()
    learner.wait("done", "live")
    expect(learner.log.locator("img")).to_have_js_property("complete", True)
    assert learner.log.locator("img").evaluate("image => image.naturalWidth") > 0
    return learner


def test_the_lessons_own_code_runs_offline_after_one_visit(course, browser):
    folder, _ = course
    with hosting(files_in(folder / "dist")) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}sales/")
        expect(page.locator(".offline[data-stored=whole]")).to_be_attached()
        assert not [name for name in host.requests if "tzdata" in name]
        assert "python-full" in host.requests[1]  # with no detour through the light edition
        host.is_down = True
        page.reload()
        draw(page)
    assert "NumPy Developers" in (folder / "dist/licences.html").read_text("utf-8")


def test_an_export_carries_every_package(course, browser):
    folder, _ = course
    in_process("export", "sales", "--to", "sales.html", cwd=folder)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((folder / "sales.html").as_uri())
        code = "import zoneinfo; print(zoneinfo.ZoneInfo('Asia/Tokyo'))"
        assert draw(page).run(code) == "Asia/Tokyo\n"


def test_only_a_build_that_passes_writes_the_lock(tmp_path):
    lesson = LESSON.partition("```python run id=chart")[0].replace("4.0\n```", "4.5\n```")
    files = {
        "lessons/sales/lesson.toml": 'packages = "numpy==2.6.0"',
        "lessons/sales/lesson.md": lesson,
    }
    write(tmp_path, files)
    assert "output block has '4.5'" in in_process("build", cwd=tmp_path, status=1)
    assert not (tmp_path / "proofbox.lock").exists()
    edit(tmp_path / "lessons/sales/lesson.md", "4.5", "4.0")
    assert "Wrote proofbox.lock" in in_process("build", cwd=tmp_path)
