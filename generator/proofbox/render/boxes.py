"""From a lesson's template to its file in boxes/, which a checksum guards against overwriting."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from proofbox.course.model import Parameter
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest, read_text
from proofbox.plumbing.paths import shown
from proofbox.render.declarations import Declarations
from proofbox.render.jinja import Source, render_python

STAMP = "# Written by Proofbox. To change this file, edit its template. Checksum: "
_STAMP_LINE = re.compile(rf"\n?^{re.escape(STAMP)}(\w+)\n?", re.MULTILINE)


@dataclass(frozen=True)
class Draft:
    """A box that has not been checked yet."""

    unit: Unit
    path: Path
    source: str
    parameters: tuple[Parameter, ...]

    @property
    def stamped(self) -> str:
        return f"{self.source}\n{STAMP}{digest(self.source)}\n"

    def as_on_disk(self) -> "Draft":
        if not self.path.is_file():
            raise InputError(f"{shown(self.path)} is missing. Run `proofbox build` to write it.")
        return replace(self, source=_STAMP_LINE.sub("", read_text(self.path)))

    def place(self, line: int | None) -> str:
        """The box's line, and the template's line that wrote it."""
        if line is None:
            return shown(self.path)
        template = self.unit.lesson.template
        matcher = difflib.SequenceMatcher(
            None, self.source.splitlines(), read_text(template).splitlines(), autojunk=False
        )
        for _, start, end, template_start, template_end in matcher.get_opcodes():
            if start < line <= end and template_start < template_end:
                origin = min(template_start + line - start, template_end)
                return f"{shown(self.path)}:{line} (from {shown(template)}:{origin})"
        return f"{shown(self.path)}:{line}"


def generate(unit: Unit, boxes: Path) -> Draft:
    lesson, declarations = unit.lesson, Declarations()
    with lesson.blamed():
        source = render_python(Source.of(lesson.template), unit.names | {"parameter": declarations})
    parameters = tuple(declarations.parameters)
    return Draft(unit, boxes / lesson.box_name, source.strip("\n") + "\n", parameters)


def require_unedited(draft: Draft) -> None:
    if draft.path.exists() and not _is_as_written(draft.path):
        raise InputError(
            f"{shown(draft.path)} was edited by hand, so it was not overwritten. Carry the edit "
            f"over to {shown(draft.unit.lesson.template)}, then delete the box and build again."
        )


def orphans(drafts: Sequence[Draft], boxes: Path) -> list[Path]:
    """Unedited boxes of lessons that have left the course."""
    current = {draft.path for draft in drafts}
    return [path for path in boxes.glob("*.py") if path not in current and _is_as_written(path)]


def _is_as_written(path: Path) -> bool:
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    stamp = _STAMP_LINE.search(text)
    return stamp is not None and stamp[1] == digest(_STAMP_LINE.sub("", text))
