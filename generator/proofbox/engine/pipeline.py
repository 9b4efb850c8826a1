"""Stored results to boxes, through the check, to pages. Nothing is written until all has passed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofbox.engine import generate, out_folder, parameters
from proofbox.engine.check.course import check_boxes
from proofbox.engine.generate import Draft
from proofbox.engine.project import Project, Unit
from proofbox.engine.tasks import Exercise, exercises_of
from proofbox.engine.text import body_html
from proofbox.files import Content, digest, write_together
from proofbox.pages import Box, Page, Variant
from proofbox.publish import site_files
from proofbox.request import FULL_SEEDS, Results
from proofbox.wording import counted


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
            generate.require_unedited(draft)
        pages = self.pages(drafts)
        site = out_folder.plan(self.project.out, site_files(pages))
        boxes: dict[Path, Content] = {draft.path: draft.stamped for draft in drafts}
        orphans = generate.orphans(drafts, self.project.boxes)
        written = write_together(boxes | site.files, remove=orphans + site.outdated)
        site.remove_emptied_folders()
        rewritten = [path for path in written if path in boxes]
        return Built(pages, rewritten, orphans, len(written) > len(rewritten))

    def drafts(self, units: Sequence[Unit]) -> list[Draft]:
        return [generate.generate(unit, self.project.boxes) for unit in units]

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
    lesson, results = draft.unit.lesson, draft.unit.results
    data = results.get("data")
    return Page(
        slug=lesson.slug,
        title=lesson.description["title"],
        summary=lesson.description["summary"],
        body_html=body_html(draft.unit, parameters.defaults(draft.parameters), bool(exercises)),
        box=Box(lesson.box_name, draft.source, draft.parameters, tuple(variants)),
        tasks=tuple(exercise.task for exercise in exercises),
        credit=str(data.get("credit", "")) if isinstance(data, dict) else "",
        notice=_trial_notice(results) if lesson.has("lab") else "",
    )


def _trial_notice(results: Results) -> str:
    seeds = results.get("seeds")
    if not isinstance(seeds, int) or seeds >= FULL_SEEDS:
        return ""
    return (
        f"This is a trial run with {counted(seeds, 'seed')}, where the full lab has {FULL_SEEDS}. "
        "Its figures and verdicts may change."
    )
