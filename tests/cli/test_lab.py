"""The `lab` command itself, on an author's lesson whose lab takes no time."""

import json
import shutil

import pytest

from command_line import ROOT, edit, in_process, proofbox, snapshot
from proofbox.course.project import Project
from proofbox.plumbing.paths import FOLDERS

LAB = """
def run(request):
    temperatures = [float(word) for word in request.data[0].read_text().split()]
    return {"seeds": request.seeds, "windows": [1, 3], "temperatures": temperatures}
"""
REBUILD_LAB = """
import numpy as np
from proofbox.figures import Stored

def compare(results, request):
    yield Stored("temperatures", results["temperatures"], np.loadtxt(request.data[0]))
"""
FINDINGS = """
def findings(results):
    return {}

def headlines(results):
    peak = max(results["temperatures"])
    heat = "hot" if peak > 30 else "mild"
    return {"peak": peak, "low": min(results["temperatures"]), "heat": heat}
"""


@pytest.fixture
def rerun(author):
    for name, code in (("lab", LAB), ("rebuild_lab", REBUILD_LAB), ("findings", FINDINGS)):
        (author / f"lessons/tides/{name}.py").write_text(code)

    def run(temperatures, *options, status=0):
        (author / "days.txt").write_text(temperatures)
        return in_process("lab", "tides", "--data", "days.txt", *options, cwd=author, status=status)

    run("10 12 20 11")
    return run


def test_a_rerun_reports_what_moved_and_what_flipped(rerun):
    assert "tides: nothing changed." in rerun("10 12 20 11")
    assert (
        "tides: 1 stored value changed.\n"
        "  Verdicts that flipped:\n"
        "    heat: mild -> hot\n"
        "  Figures that moved:\n"
        "    peak: 20 -> 31.5\n"
    ) in rerun("10 12 31.5 11")


def test_results_say_what_made_them(author, rerun):
    stored = json.loads((author / "stored_results/tides.json").read_text())
    assert stored["format"] == 1
    assert stored["checked_against_data"] is True
    assert set(stored["libraries"]) == {"python", "proofbox"}
    edit(author / "lessons/tides/lab.py", "def run", "import numpy, sklearn\ndef run")
    edit(author / "lessons/tides/lab.py", ": temperatures}", ": numpy.array(temperatures)}")
    rerun("10 12 20 11")
    stored = json.loads((author / "stored_results/tides.json").read_text())
    assert set(stored["libraries"]) == {"python", "proofbox", "numpy", "scikit-learn"}
    assert stored["temperatures"] == [10, 12, 20, 11]


def test_a_lab_that_fails_or_fails_its_check_keeps_the_old_results(author, rerun):
    before = snapshot(author / "stored_results")
    assert "lessons/tides/lab.py:3: ValueError" in rerun("10 twelve", status=2)
    edit(author / "lessons/tides/lab.py", "float(word)", "float(word) + 1")
    assert "temperatures[0]: stored 11.0, the rebuild has 10.0" in rerun("10 12 20", status=1)
    assert snapshot(author / "stored_results") == before


def test_results_of_a_newer_format_are_not_overwritten(author, rerun):
    edit(author / "stored_results/tides.json", '"format": 1', '"format": 2')
    assert "Upgrade Proofbox" in rerun("1 2 3", status=2)


def test_check_holds_the_results_against_the_data(author, rerun):
    in_process("build", cwd=author)
    assert "the stored results agree" in in_process("check", "--data", "days.txt", cwd=author)
    (author / "days.txt").write_text("10 12 21 11")
    said = in_process("check", "--data", "days.txt", cwd=author, status=1)
    assert "stored_results/tides.json: temperatures[2]: stored 20.0, the rebuild has 21.0" in said


def test_the_results_are_held_against_the_data_even_with_no_boxes(author, rerun):
    said = in_process("check", "--data", "days.txt", cwd=author, status=2)
    assert "boxes/tides.py is missing" in said
    assert "the stored results agree" in said


def test_a_trial_says_so_on_its_page(author, rerun):
    page = author / "dist/tides/index.html"
    in_process("build", cwd=author)
    assert "trial" not in page.read_text("utf-8")
    rerun("10 12 20 11", "--seeds", "2")
    in_process("build", cwd=author)
    assert "trial run with 2 seeds" in page.read_text("utf-8")


def test_a_bare_lab_runs_the_shipped_labs_only_where_they_are_wanted(author, rerun):
    def labs(folder):
        project = Project(**{name: folder / default for name, default in FOLDERS.items()})
        return [lesson.name for lesson in project.labs([])]

    shipped = ["freshness", "versioning", "leak_audit"]
    said = proofbox("lab", "--data", "days.txt", cwd=author)
    assert said.endswith("makes the lessons from them.\ntides: nothing changed.\n")
    assert labs(author / "empty") == labs(ROOT) == shipped
    shutil.copy(ROOT / "stored_results/freshness.json", author / "stored_results")
    assert labs(author) == [*shipped, "tides"]


def test_a_lab_with_no_rebuild_says_that_nothing_checks_it(author, rerun):
    (author / "lessons/tides/rebuild_lab.py").unlink()
    said = rerun("10 12 20 13")
    assert "tides has no rebuild_lab.py, so its results are not checked" in said
    assert "Checking" not in said


def test_the_tool_builds_a_course_with_the_shop_course_taken_away(author, rerun, monkeypatch):
    bare = author / "bare"
    leave_out = shutil.ignore_patterns("retail")
    shutil.copytree(ROOT / "generator", bare / "generator", ignore=leave_out)
    for name in ("site", "LICENSE"):
        (bare / name).symlink_to(ROOT / name)
    monkeypatch.setenv("PYTHONPATH", str(bare / "generator"))
    assert "Choose from tides." in proofbox("lab", "freshness", cwd=author, status=2)
    (author / "days.txt").write_text("10 12 33 11")
    assert "mild -> hot" in proofbox("lab", "--data", "days.txt", cwd=author)
    proofbox("build", cwd=author)
    assert "33.0" in (author / "dist/tides/index.html").read_text("utf-8")


def test_an_unknown_lesson_gets_its_near_match(tmp_path):
    assert "Did you mean 'freshness'?" in proofbox("lab", "fresh", cwd=tmp_path, status=2)


def test_the_closing_check_is_skipped_only_when_nothing_changed(author, rerun):
    assert "Checking the results" not in rerun("10 12 20 11")
    edit(author / "lessons/tides/rebuild_lab.py", "np.loadtxt(", "1 + np.loadtxt(")
    assert "the rebuild has 11.0" in rerun("10 12 20 11", status=1)
