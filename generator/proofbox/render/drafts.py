"""Code that is to run in a page, before it has been checked."""

import difflib
import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from proofbox.course.model import Parameter, Proof
from proofbox.course.project import Unit
from proofbox.plumbing.files import digest, read_text
from proofbox.plumbing.paths import shown
from proofbox.runtime.packages import Package


@dataclass(frozen=True, eq=False, kw_only=True)
class _Code:
    name: str
    source: str
    parameters: tuple[Parameter, ...] = ()
    earlier: tuple[Draft, ...] = ()  # what runs first, in order
    offer: tuple[Package, ...] = ()  # what it may import

    @property
    def prelude(self) -> tuple[str, ...]:
        return tuple(each.source for each in self.earlier)


@dataclass(frozen=True, eq=False, kw_only=True)
class BoxDraft(_Code):
    unit: Unit
    path: Path  # in boxes/
    template: Path
    proof: Proof = "rebuild"

    @property
    def file_name(self) -> str:
        return self.path.name

    @functools.cached_property
    def key(self) -> str:
        """Changes with anything that its check depends on."""
        return digest(self.unit.digest, self.name, self.source, repr((self.parameters, self.offer)))

    def place(self, line: int | None) -> str:
        """The box's line, and the template's line that wrote it."""
        if line is None:
            return shown(self.path)
        for _, start, end, template_start, template_end in self._origins:
            if start < line <= end and template_start < template_end:
                origin = min(template_start + line - start, template_end)
                return f"{shown(self.path)}:{line} (from {shown(self.template)}:{origin})"
        return f"{shown(self.path)}:{line}"

    @functools.cached_property
    def _origins(self) -> list[tuple[str, int, int, int, int]]:
        sides = self.source.splitlines(), read_text(self.template).splitlines()
        return list(difflib.SequenceMatcher(None, *sides, autojunk=False).get_opcodes())


@dataclass(frozen=True, eq=False, kw_only=True)
class SnippetDraft(_Code):
    raises: bool
    expected: str | None
    place: Callable[[int | None], str]  # of a line of its code, in the lesson's text

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def proof(self) -> Proof:
        return "none" if self.expected is None else "output"

    @functools.cached_property
    def key(self) -> str:
        earlier = [(each.name, each.source) for each in self.earlier]
        return digest(
            repr((self.name, self.source, self.raises, self.expected, earlier)), repr(self.offer)
        )


type Draft = BoxDraft | SnippetDraft
