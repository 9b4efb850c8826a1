"""An author's folder: which lessons it holds, and where its inputs and outputs are."""

import functools
import json
import sys
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofbox.engine import results as stored
from proofbox.engine.lesson import SHIPPED, Lesson, lessons_in
from proofbox.errors import InputError
from proofbox.files import digest
from proofbox.paths import FOLDERS, SHIPPED_RESULTS, shown
from proofbox.request import Results


@dataclass(frozen=True, eq=False)
class Unit:
    """A lesson with its stored results: all that its box and its page are made from."""

    lesson: Lesson
    results: Results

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

    @functools.cached_property
    def digest(self) -> str:
        """Changes with the results and with the lesson's Python."""
        return digest(self.lesson.name, self.lesson.code_digest(), json.dumps(self.results))


@dataclass(frozen=True)
class Project:
    results: Path
    boxes: Path
    out: Path
    lessons: Path

    @classmethod
    def of(cls, arguments: Namespace) -> "Project":
        return cls(**{name: getattr(arguments, name) for name in FOLDERS})

    def known_lessons(self) -> dict[str, Lesson]:
        """The shipped lessons and the author's. One of the author's replaces its namesake."""
        return lessons_in(SHIPPED) | lessons_in(self.lessons)

    def course(self) -> list[Unit]:
        """The lessons to build, in their order: the author's own and those with results."""
        folder = self.results
        if folder == FOLDERS["results"] and not self._lessons_with_results(folder):
            print("This folder has no stored results: using the shipped lessons.", file=sys.stderr)
            folder = SHIPPED_RESULTS
        lessons = self._lessons_with_results(folder)
        if not lessons:
            raise InputError(
                f"{shown(folder)} holds no stored results. Check --results, or run `proofbox lab`."
            )
        _require_own_pages(lessons)
        lessons.sort(key=lambda lesson: (lesson.description["order"], lesson.name))
        units = [Unit(lesson, stored.read(lesson, folder)) for lesson in lessons]
        for unit in units:
            stored.require_checked(unit.lesson, unit.results, folder)
        return units

    def _lessons_with_results(self, folder: Path) -> list[Lesson]:
        expected = stored.listed(folder) | set(lessons_in(self.lessons))
        return [
            lesson
            for lesson in self.known_lessons().values()
            if lesson.name in expected or stored.path_of(lesson, folder).exists()
        ]


def _require_own_pages(lessons: list[Lesson]) -> None:
    owners: dict[str, Lesson] = {}
    for lesson in lessons:
        other = owners.setdefault(lesson.slug, lesson)
        if other is not lesson:
            raise InputError(
                f"{other.name} and {lesson.name} would share the page {lesson.slug}/. Rename one."
            )
