"""The shipped lessons with their committed results, to run, break and re-render."""

import subprocess
import sys
from dataclasses import replace

from command_line import ROOT
from proofbox.check.batch import check_boxes
from proofbox.course import results
from proofbox.course.lesson import Lesson
from proofbox.course.parameters import with_values
from proofbox.course.project import Unit
from proofbox.plumbing.errors import CheckError
from proofbox.render.boxes import generate

SHIPPED = ROOT / "generator/proofbox/retail/lessons"


def unit(name):
    lesson = Lesson(SHIPPED / name)
    return Unit(lesson, results.read(lesson, ROOT / "stored_results"))


def run_box(name, folder, **literals):
    """The committed box with these constants edited, run alone as its learner would."""
    path = folder / f"{name}.py"
    path.write_text(with_values((ROOT / "boxes" / path.name).read_text("utf-8"), literals), "utf-8")
    return subprocess.run([sys.executable, "-I", path], capture_output=True, text=True, cwd=folder)


def verdict_on(unit, old="", new=""):
    """The checker's complaint about the box with `old` replaced, or "" if it passes."""
    draft = generate(unit, ROOT / "boxes")
    assert old in draft.source
    try:
        check_boxes({replace(draft, source=draft.source.replace(old, new, 1)): []})
    except CheckError as error:
        return str(error)
    return ""
