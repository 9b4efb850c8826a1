"""A lesson's folder: its description, its templates and its modules."""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from proofbox.course.blame import blaming
from proofbox.course.modules import import_from
from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.files import digest
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.paths import SHIPPED_LESSONS, shown
from proofbox.plumbing.toml import Section, read_toml
from proofbox.wording import listed

FORMAT = 1
NAME = re.compile(r"[a-z][a-z0-9_-]{0,49}")
USUAL_ORDER = 100
LONG_RUNNING = ("lab", "rebuild_lab")


@dataclass(frozen=True)
class Description:
    title: str  # empty where the text's first heading gives it
    summary: str
    order: int
    tasks: list[object]
    packages: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def slug(self) -> str:
        return slug_of(self.name)

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent in SHIPPED_LESSONS

    @property
    def templates(self) -> dict[str, Path]:
        """Each box's template, by the box's name."""
        paths = sorted(self.folder.glob("[!.]*.py.jinja"))
        return {path.name.removesuffix(".py.jinja"): path for path in paths}

    @property
    def description_file(self) -> Path:
        return self.folder / "lesson.toml"

    @functools.cached_property
    def description(self) -> Description:
        where = shown(self.description_file)
        table: dict[str, Any] = {"format": FORMAT}
        if self.description_file.exists():
            table |= read_toml(self.description_file)
        require_format(where, table, FORMAT)
        given = Section(where, table, ("format", "title", "summary", "order", "packages", "task"))
        tasks = table.get("task", [])
        if not isinstance(tasks, list):
            given.refuse("has a [task]. Write each task as [[task]], in double brackets.")
        order = given.whole_number("order", USUAL_ORDER)
        title, summary = (given.optional_text(key) or "" for key in ("title", "summary"))
        return Description(title, summary, order, tasks, given.texts("packages"))

    @property
    def has_data_check(self) -> bool:
        """Whether its results are held against the raw data."""
        return self.has("rebuild_lab")

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def defines(self, module: str, name: str) -> bool:
        return self.has(module) and hasattr(self.load(module), name)

    @functools.cached_property
    def code_digest(self) -> str:
        return digest(*sorted(self.folder.rglob("*.py")))

    def call(self, module: str, name: str, /, *arguments: object, **keywords: object) -> Any:
        """Call a function of one of the lesson's modules. A generator is run to its end."""
        function = self._function(module, name)
        try:
            inspect.signature(function).bind(*arguments, **keywords)
        except TypeError as error:
            place = f"{shown(self.folder / f'{module}.py')}:{function.__code__.co_firstlineno}"
            raise InputError(f"{place}: mend the arguments of `{name}`: {error}.") from None
        with blaming(self.folder, timed=module not in LONG_RUNNING):
            value = function(*arguments, **keywords)
            return list(value) if inspect.isgenerator(value) else value

    def _function(self, module: str, name: str) -> Callable[..., Any]:
        path = shown(self.folder / f"{module}.py")
        if not self.has(module):
            raise InputError(f"{path} is missing. Write it, with a function `{name}`.")
        loaded = self.load(module)
        function = getattr(loaded, name, None)
        if not inspect.isfunction(function):
            near = did_you_mean(name, vars(loaded))
            raise InputError(f"{path} has no function `{name}`. Add it.{near}")
        return function

    def blamed(self) -> AbstractContextManager[None]:
        """Turn a failure of the lesson's own code or templates into its file and line."""
        return blaming(self.folder, timed=True)

    def load(self, module: str) -> ModuleType:
        with blaming(self.folder, timed=module not in LONG_RUNNING):
            return import_from(self.folder, self.code_digest, module)


def lessons_in(folder: Path) -> dict[str, Lesson]:
    files = [*folder.absolute().glob(f"*/lesson.{kind}") for kind in ("md", "toml")]
    found = [Lesson(path) for path in sorted({file.parent for file in files})]
    for lesson in found:
        require_name(lesson.name)
    return {lesson.name: lesson for lesson in found}


def slug_of(name: str) -> str:
    return name.replace("_", "-")


def lesson_named(name: str, lessons: Iterable[Lesson], kind: str = "lesson") -> Lesson:
    by_slug = {lesson.slug: lesson for lesson in lessons}
    if slug_of(name) not in by_slug:
        fix = did_you_mean(slug_of(name), by_slug) or f" Choose from {listed(by_slug)}."
        raise InputError(f"There is no {kind} named {name!r}.{fix}")
    return by_slug[slug_of(name)]


def require_name(name: str) -> None:
    if name == "assets":
        raise InputError("The site needs the folder assets/ itself. Give the lesson another name.")
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a lesson. Use up to 50 small letters, digits, - and _, "
            "starting with a letter."
        )
