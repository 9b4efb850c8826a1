"""A lesson's folder: its description, its modules, and mistakes in them told by file and line."""

import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from proofbox.errors import InputError, ProofboxError, did_you_mean
from proofbox.files import digest, read_toml
from proofbox.paths import PACKAGE, shown

FORMAT = 1
SHIPPED = PACKAGE / "lessons"
NAME = re.compile(r"[a-z][a-z0-9_-]{0,49}")
KEYS = {"format": int, "title": str, "summary": str, "order": int, "task": list}


@dataclass(frozen=True)
class Lesson:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def slug(self) -> str:
        return self.name.replace("_", "-")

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
    def description(self) -> dict[str, Any]:
        table = read_toml(self.description_file)
        where = shown(self.description_file)
        if isinstance(table.get("format"), int) and table["format"] > FORMAT:
            raise InputError(f"{where} has the newer format {table['format']}. Upgrade Proofbox.")
        require_keys(table, KEYS, ("format", "title", "summary"), where)
        return {"order": 100, "task": [], **table}

    def has(self, module: str) -> bool:
        return (self.folder / f"{module}.py").is_file()

    def defines(self, module: str, name: str) -> bool:
        return self.has(module) and hasattr(self._load(module), name)

    def code_digest(self) -> str:
        return digest(*sorted(self.folder.glob("*.py")))

    def call(self, module: str, name: str, /, *arguments: object, **keywords: object) -> Any:
        """Call a function of one of the lesson's modules. A generator is run to its end."""
        path = shown(self.folder / f"{module}.py")
        if not self.has(module):
            raise InputError(f"{path} is missing. Write it, with a function `{name}`.")
        loaded = self._load(module)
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

    def _load(self, module: str) -> ModuleType:
        with self.blamed():
            return importlib.import_module(f"{self._package()}.{module}")

    def _package(self) -> str:
        if self.folder.parent == SHIPPED:
            return f"proofbox.lessons.{self.name}"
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


def require_name(name: str) -> None:
    if name == "assets":
        raise InputError("The site needs the folder assets/ itself. Give the lesson another name.")
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a lesson. Use up to 50 small letters, digits, - and _, "
            "starting with a letter."
        )


def require_keys(
    table: dict[str, Any], kinds: dict[str, type], required: tuple[str, ...], where: str
) -> None:
    """Refuse a TOML table with an unknown key, a missing one or a value of the wrong kind."""
    for key, value in table.items():
        if key not in kinds:
            fix = did_you_mean(key, kinds) or f" The keys are: {', '.join(kinds)}."
            raise InputError(f"{where}: unknown key {key!r}.{fix}")
        if not isinstance(value, kinds[key]):
            raise InputError(f"{where}: {key!r} must be of type {kinds[key].__name__}.")
    for key in required:
        if key not in table:
            raise InputError(f"{where}: {key!r} is missing. Add it.")
