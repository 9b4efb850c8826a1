"""`lab` and `build`, each as its list of stages. Nothing is written until all has passed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofbox.check.batch import check_boxes
from proofbox.check.stored import check_new_results
from proofbox.course import changes, results
from proofbox.course.model import MAIN_BOX, Box, Course, Page, Variant
from proofbox.course.project import Project, Unit
from proofbox.plumbing.files import Content, digest, write_together
from proofbox.publish import out_folder, site_files
from proofbox.render.boxes import Draft, generate, orphans, require_unedited
from proofbox.render.exercises import Exercise, exercises_of
from proofbox.render.text import body_html
from proofbox.request import Request, caveat


def lab(project: Project, names: Sequence[str], request: Request) -> list[str]:
    """Rerun labs, and store what they found. Returns a report of each one's changes."""
    lessons = project.labs(names)
    before = {lesson: results.previous(lesson, project.results) for lesson in lessons}
    units = [Unit(lesson, results.run_lab(lesson, request)) for lesson in lessons]
    check_new_results(units, request, project.results)
    reports = [changes.report(unit.lesson, before[unit.lesson], unit.results) for unit in units]
    results.write({unit.lesson: unit.results for unit in units}, project.results)
    return reports


@dataclass(frozen=True)
class Built:
    pages: list[Page]
    rewritten: list[Path]
    removed: list[Path]
    site_changed: bool


@dataclass
class Pipeline:
    """One that is kept, as `serve` does, checks a box again only when something in it changed."""

    project: Project
    _passed: dict[str, list[Variant]] = field(default_factory=dict)

    def build(self) -> Built:
        drafts = self.drafts(self.project.course())
        for draft in drafts:
            require_unedited(draft)
        pages = self.pages(drafts)
        site = out_folder.plan(self.project.out, site_files(Course(tuple(pages))))
        boxes: dict[Path, Content] = {draft.path: draft.stamped for draft in drafts}
        removed = orphans(drafts, self.project.boxes)
        written = write_together(boxes | site.files, remove=removed + site.outdated)
        site.remove_emptied_folders()
        rewritten = [path for path in written if path in boxes]
        return Built(pages, rewritten, removed, len(written) > len(rewritten))

    def drafts(self, units: Sequence[Unit]) -> list[Draft]:
        return [generate(unit, self.project.boxes) for unit in units]

    def pages(self, drafts: Sequence[Draft]) -> list[Page]:
        exercises = {draft: exercises_of(draft.unit) for draft in drafts}
        keys = {draft: _key(draft, exercises[draft]) for draft in drafts}
        due = {draft: exercises[draft] for draft in drafts if keys[draft] not in self._passed}
        self._passed |= {keys[draft]: variants for draft, variants in check_boxes(due).items()}
        return [_page(draft, exercises[draft], self._passed[keys[draft]]) for draft in drafts]


def _key(draft: Draft, exercises: Sequence[Exercise]) -> str:
    proofs = [(each.task.solution, each.task.check, each.wrong) for each in exercises]
    return digest(draft.unit.digest, draft.source, repr(draft.parameters), repr(proofs))


def _page(draft: Draft, exercises: Sequence[Exercise], variants: list[Variant]) -> Page:
    lesson, stored = draft.unit.lesson, draft.unit.results
    data = stored.get("data")
    return Page(
        slug=lesson.slug,
        title=lesson.description.title,
        summary=lesson.description.summary,
        body_html=body_html(draft.unit, draft.parameters, bool(exercises)),
        boxes=(Box(MAIN_BOX, lesson.box_name, draft.source, draft.parameters, tuple(variants)),),
        tasks=tuple(exercise.task for exercise in exercises),
        credit=str(data.get("credit", "")) if isinstance(data, dict) else "",
        notice=caveat(stored) if lesson.has("lab") else "",
    )
