"""A lesson's folder: its description, its modules, and mistakes in them told by file and line."""

import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from proofbox.plumbing.errors import InputError, ProofboxError, did_you_mean
from proofbox.plumbing.files import digest
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.paths import PACKAGE, SHIPPED_LESSONS, shown
from proofbox.plumbing.toml import Section, read_toml
from proofbox.wording import listed

FORMAT = 1
NAME = re.compile(r"[a-z][a-z0-9_-]{0,49}")
USUAL_ORDER = 100


@dataclass(frozen=True)
class Description:
    title: str
    summary: str
    order: int
    tasks: list[object]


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
    def box_name(self) -> str:
        return f"{self.name}.py"

    @property
    def template(self) -> Path:
        return self.folder / "box.py.jinja"

    @property
    def description_file(self) -> Path:
        return self.folder / "lesson.toml"

    @functools.cached_property
    def description(self) -> Description:
        where, table = shown(self.description_file), read_toml(self.description_file)
        require_format(where, table, FORMAT)
        given = Section(where, table, ("format", "title", "summary", "order", "task"))
        tasks = table.get("task", [])
        if not isinstance(tasks, list):
            given.refuse("has a [task]. Write each task as [[task]], in double brackets.")
        order = given.whole_number("order", USUAL_ORDER)
        return Description(given.text("title"), given.text("summary"), order, tasks)

    @property
    def has_data_check(self) -> bool:
        """Whether its results are held against the raw data."""
        return self.has("rebuild_lab")

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def defines(self, module: str, name: str) -> bool:
        return self.has(module) and hasattr(self.load(module), name)

    def code_digest(self) -> str:
        return digest(*sorted(self.folder.glob("*.py")))

    def call(self, module: str, name: str, /, *arguments: object, **keywords: object) -> Any:
        """Call a function of one of the lesson's modules. A generator is run to its end."""
        path = shown(self.folder / f"{module}.py")
        if not self.has(module):
            raise InputError(f"{path} is missing. Write it, with a function `{name}`.")
        loaded = self.load(module)
        function = getattr(loaded, name, None)
        if not inspect.isfunction(function):
            near = did_you_mean(name, vars(loaded))
            raise InputError(f"{path} has no function `{name}`. Add it.{near}")
        try:
            inspect.signature(function).bind(*arguments, **keywords)
        except TypeError as error:
            line = function.__code__.co_firstlineno
            raise InputError(f"{path}:{line}: mend the arguments of `{name}`: {error}.") from None
        with self.blamed():
            value = function(*arguments, **keywords)
            return list(value) if inspect.isgenerator(value) else value

    def forget_modules(self) -> None:
        """Have the next use read the lesson's Python files again."""
        prefix = f"{self._package()}."
        for name in [name for name in sys.modules if name.startswith(prefix)]:
            vars(sys.modules[self._package()]).pop(name.removeprefix(prefix), None)
            del sys.modules[name]
        importlib.invalidate_caches()

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an exception from the lesson's own code or templates into its file and line."""
        try:
            yield
        except ProofboxError:
            raise
        except Exception as error:
            places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            own = [(file, line) for file, line in places if Path(file).parent == self.folder]
            if not own:
                raise
            file, line = own[-1]
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"{shown(Path(file))}:{line}: {cause}") from error

    def load(self, module: str) -> ModuleType:
        with self.blamed():
            return importlib.import_module(f"{self._package()}.{module}")

    def _package(self) -> str:
        if self.is_shipped:
            return ".".join(self.folder.relative_to(PACKAGE.parent).parts)
        # An author's folder becomes a package of its own, so that it shadows nothing on sys.path.
        name = f"proofbox_lesson_{digest(str(self.folder))}"
        if name not in sys.modules:
            spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(self.folder)]
            sys.modules[name] = importlib.util.module_from_spec(spec)
        return name


def lessons_in(folder: Path) -> dict[str, Lesson]:
    found = [Lesson(path.parent) for path in sorted(folder.absolute().glob("*/lesson.toml"))]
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
