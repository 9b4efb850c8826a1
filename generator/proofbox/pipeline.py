"""`lab` and `build`, each as its list of stages. Nothing is written until all has passed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofbox.check.batch import Checker
from proofbox.check.stored import check_new_results
from proofbox.course import changes, results
from proofbox.course.model import Course, Page
from proofbox.course.project import Project, Unit
from proofbox.course.settings import read_course_settings
from proofbox.plumbing.errors import Mistakes
from proofbox.plumbing.files import Content, write_together
from proofbox.publish import out_folder, site_files
from proofbox.render.boxes import orphans, require_unedited, stamped
from proofbox.render.lesson import LessonDraft, render_lesson
from proofbox.render.text import check_links, index_text
from proofbox.request import Request, caveat
from proofbox.runtime import start_ahead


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
    course: Course
    rewritten: list[Path]
    removed: list[Path]
    site_changed: bool


@dataclass
class Pipeline:
    """One that is kept, as `serve` does, checks again only what has changed."""

    project: Project
    checker: Checker = field(default_factory=Checker)

    def build(self) -> Built:
        course, lessons = self.publishable(self.project.course())
        drafts = [*lesson.boxes for lesson in lessons]
        for draft in drafts:
            require_unedited(draft)
        site = out_folder.plan(self.project.out, site_files(course))
        boxes: dict[Path, Content] = {draft.path: stamped(draft) for draft in drafts}
        lock: dict[Path, Content] = {**self.project.offer().to_write}
        removed = orphans(drafts, self.project.boxes)
        written = write_together(boxes | lock | site.files, remove=removed + site.outdated)
        site.remove_emptied_folders()
        rewritten = [path for path in written if path in boxes or path in lock]
        return Built(course, rewritten, removed, len(written) > len(rewritten))

    def publishable(
        self, units: Sequence[Unit], *, is_part: bool = False
    ) -> tuple[Course, list[LessonDraft]]:
        for unit in units:
            unit.require_publishable(self.project.settings)
        return self.checked(units, is_part=is_part)

    def checked(
        self, units: Sequence[Unit], *, on_disk: bool = False, is_part: bool = False
    ) -> tuple[Course, list[LessonDraft]]:
        """Raises with every mistake that it finds. In a part of a course, links may lead out."""
        start_ahead()
        settings, mistakes = read_course_settings(self.project.settings), Mistakes()
        boxes, offer = self.project.boxes, self.project.offer().packages
        lessons = [
            render_lesson(unit, boxes, mistakes, on_disk=on_disk, offer=offer) for unit in units
        ]
        index = index_text(self.project.lessons, mistakes)
        if not is_part:
            texts = {lesson.unit.lesson.slug: lesson.texts for lesson in lessons}
            check_links({"": [index], **texts}, mistakes)
        with mistakes.noting():
            self.checker.check(
                [*lesson.drafts.values() for lesson in lessons],
                [*lesson.exercises for lesson in lessons],
            )
        mistakes.require_none()
        course = Course(
            tuple(map(self._page, lessons)),
            title=settings.title,
            summary=settings.summary,
            stylesheet=settings.stylesheet,
            language=settings.language,
            index_html=index.html,
            index_files=index.files,
            packages=offer,
        )
        return course, lessons

    def _page(self, draft: LessonDraft) -> Page:
        lesson, stored, text = draft.unit.lesson, draft.unit.results, draft.text
        data = stored.get("data")
        return Page(
            slug=lesson.slug,
            title=lesson.description.title or text.title,
            summary=lesson.description.summary,
            body_html=text.html,
            boxes=tuple(self.checker.box(draft.drafts[name]) for name in text.order),
            tasks=tuple(map(self.checker.task, draft.exercises)),
            credit=str(data.get("credit", "")) if isinstance(data, dict) else "",
            notice=caveat(stored) if lesson.has("lab") else "",
            rebuilt=lesson.has_data_check,
            headings=text.headings,
            files={address: file for each in draft.texts for address, file in each.files.items()},
        )
