"""The shipped lessons with their committed results, to run, break and re-render in this process."""

import contextlib
import html
import io
import re
from dataclasses import replace
from unittest import mock

from command_line import ROOT
from proofbox.check.cases import cases_of
from proofbox.check.running import Ran
from proofbox.course import results
from proofbox.course.lesson import Lesson
from proofbox.course.parameters import with_values
from proofbox.course.project import Unit
from proofbox.plumbing.errors import Mistakes
from proofbox.render.boxes import generate
from proofbox.render.lesson import render_lesson

SHIPPED = ROOT / "generator/proofbox/retail/lessons"
NAMES = ("freshness", "versioning", "leak_audit")


def unit(name, folder=ROOT / "stored_results"):
    lesson = Lesson(SHIPPED / name)
    return Unit(lesson, results.read(lesson, folder))


def rendered(unit):
    """The lesson's boxes, snippets, tasks and text. Its charts, which are slow, are left out."""
    mistakes = Mistakes()
    with mock.patch("proofbox.render.placing.chart_html", return_value=""):
        lesson = render_lesson(unit, ROOT / "boxes", mistakes, on_disk=False)
    mistakes.require_none()
    return lesson


def words_of(unit):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", rendered(unit).text.html)).split())


def printed_by(*sources):
    """What each prints, when they run one after another."""
    names, outputs = {}, []
    for source in sources:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(source, names)
        outputs.append(output.getvalue())
    return outputs


def run_box(name, old="", new="", **literals):
    """What the committed box prints once a learner has edited it."""
    source = with_values((ROOT / f"boxes/{name}.py").read_text("utf-8"), literals)
    assert old in source
    return printed_by(source.replace(old, new, 1))[0]


def verdict_on(unit, old="", new=""):
    """The rebuild's complaints about the box with `old` replaced, or "" if it has none."""
    draft = generate(unit, ROOT / "boxes")
    assert old in draft.source
    for case in cases_of(replace(draft, source=draft.source.replace(old, new, 1))):
        job = case.job()
        if problems := list(case.problems(Ran(*printed_by(job.source, job.probe or "")))):
            return "\n".join(message for _, message in problems)
    return ""
