"""An author's folder: which lessons it holds, and where its inputs and outputs are."""

import functools
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofbox.course import results as stored
from proofbox.course.lesson import Lesson, lesson_named, lessons_in
from proofbox.course.settings import read_course_settings
from proofbox.plumbing.errors import InputError, Mistakes
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import FOLDERS, SHIPPED_LESSONS, SHIPPED_RESULTS, shown
from proofbox.request import Results
from proofbox.runtime.packages import Offer, offer_of


@dataclass(frozen=True, eq=False)
class Unit:
    """A lesson with its stored results: all that its boxes and its page are made from."""

    lesson: Lesson
    results: Results  # empty if it has none

    @functools.cached_property
    def names(self) -> dict[str, Any]:
        """What the lesson's templates can use."""
        if not self.lesson.has("findings"):
            return {"results": self.results}
        findings = self.lesson.call("findings", "findings", self.results)
        if not isinstance(findings, dict):
            path = shown(self.lesson.folder / "findings.py")
            raise InputError(f"{path}: `findings` must return a dict of names for the templates.")
        return {"results": self.results, **findings}

    def require_publishable(self, settings: Path | None) -> None:
        """A lesson may object, as when its results are private."""
        if self.lesson.defines("findings", "objection") and (
            objection := self.lesson.call("findings", "objection", self.results, settings)
        ):
            raise InputError(objection)

    @functools.cached_property
    def digest(self) -> str:
        """Changes with the results and with the lesson's Python."""
        return digest(self.lesson.name, self.lesson.code_digest, json.dumps(self.results))


@dataclass(frozen=True)
class Project:
    results: Path
    boxes: Path
    out: Path
    lessons: Path
    settings: Path | None = None

    def known_lessons(self) -> dict[str, Lesson]:
        """The shipped lessons and the author's. One of the author's replaces its namesake."""
        folders = [*SHIPPED_LESSONS, self.lessons]
        return {name: each for folder in folders for name, each in lessons_in(folder).items()}

    def labs(self, names: Sequence[str]) -> list[Lesson]:
        """Those named. Else all, but a shipped course's only where the folder may want them."""
        labs = [lesson for lesson in self.known_lessons().values() if lesson.has("lab")]
        if names:
            labs = list({lesson_named(name, labs, "lesson with a lab") for name in names})
        elif own := [lesson for lesson in labs if not lesson.is_shipped]:
            uses_shipped = any(each.is_shipped for each in self._lessons_with_results(self.results))
            labs = labs if uses_shipped else own
        if not labs:
            raise InputError(f"No lesson in {shown(self.lessons)} has a lab.py. Write one first.")
        return _in_order(labs)

    def course(self) -> list[Unit]:
        """The lessons to build, in their order: the author's own and those with results."""
        self._tell_of_stray_texts()
        folder = self._results_in_use()
        if folder != self.results:
            print(
                "This folder has no lessons or stored results: using the shipped lessons.",
                file=sys.stderr,
            )
        lessons = self._lessons_with_results(folder)
        if not lessons:
            raise InputError(
                f"{shown(folder)} holds no stored results. Check --results, or run `proofbox lab`."
            )
        _require_own_pages(lessons)
        mistakes, units = Mistakes(), {}
        for lesson in lessons:
            with mistakes.noting():
                units[lesson] = Unit(lesson, stored.for_publishing(lesson, folder))
            with mistakes.noting():
                lesson.description  # noqa: B018 - read now, to tell of all mistakes at once
        mistakes.require_none()
        return [units[lesson] for lesson in _in_order(lessons)]

    def offer(self) -> Offer:
        """The packages that the settings and all of the lessons ask for."""
        lessons = self._lessons_with_results(self._results_in_use())
        lists = {lesson.description_file: lesson.description.packages for lesson in lessons}
        if self.settings:
            lists[self.settings] = read_course_settings(self.settings).packages
        return offer_of(lists, self.lessons.parent)

    def _results_in_use(self) -> Path:
        is_empty = not self._lessons_with_results(self.results)
        return SHIPPED_RESULTS if is_empty and self.results == FOLDERS["results"] else self.results

    def _tell_of_stray_texts(self) -> None:
        """Markdown that its author may take for a lesson."""
        lessons = {lesson.folder for lesson in lessons_in(self.lessons).values()}
        for path in sorted([*self.lessons.glob("*.md"), *self.lessons.glob("*/*.md")]):
            is_top = path.parent == self.lessons
            is_known = is_top and path.name in ("index.md", "README.md")
            if not is_known and path.parent.absolute() not in lessons:
                place = (path.with_suffix("") if is_top else path.parent) / "lesson.md"
                print(f"{shown(path)} is left out. A lesson is at {shown(place)}.", file=sys.stderr)

    def _lessons_with_results(self, folder: Path) -> list[Lesson]:
        expected = stored.listed(folder) | set(lessons_in(self.lessons))
        return [
            lesson
            for lesson in self.known_lessons().values()
            if lesson.name in expected or stored.path_of(lesson, folder).exists()
        ]


def _in_order(lessons: list[Lesson]) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: (lesson.description.order, lesson.name))


def _require_own_pages(lessons: list[Lesson]) -> None:
    owners: dict[str, Lesson] = {}
    for lesson in lessons:
        other = owners.setdefault(lesson.slug, lesson)
        if other is not lesson:
            raise InputError(
                f"{other.name} and {lesson.name} would share the page {lesson.slug}/. Rename one."
            )
