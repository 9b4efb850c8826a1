"""From a lesson's template to its file in boxes/, which a checksum guards against overwriting."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from proofbox.course.model import MAIN_BOX
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest, read_text
from proofbox.plumbing.paths import shown
from proofbox.render.declarations import Declarations
from proofbox.render.drafts import BoxDraft
from proofbox.render.jinja import Source, render_python

STAMP = "# Written by Proofbox. To change this file, edit its template. Checksum: "
_STAMP_LINE = re.compile(rf"\n?^{re.escape(STAMP)}(\w+)\n?", re.MULTILINE)


def generate(unit: Unit, boxes: Path, name: str = MAIN_BOX) -> BoxDraft:
    lesson, declarations = unit.lesson, Declarations()
    template = lesson.templates[name]
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise InputError(f"{shown(template)}: name a box with small letters, digits, - and _.")
    source = render_python(Source.of(template), unit.names | {"parameter": declarations})
    return BoxDraft(
        unit=unit,
        name=name,
        path=boxes / (f"{lesson.name}.py" if name == MAIN_BOX else f"{lesson.name}.{name}.py"),
        source=source.strip("\n") + "\n",
        parameters=tuple(declarations.parameters),
        template=template,
    )


def stamped(draft: BoxDraft) -> str:
    return f"{draft.source}\n{STAMP}{digest(draft.source)}\n"


def as_on_disk(draft: BoxDraft) -> BoxDraft:
    if not draft.path.is_file():
        raise InputError(f"{shown(draft.path)} is missing. Run `proofbox build` to write it.")
    return replace(draft, source=_STAMP_LINE.sub("", read_text(draft.path)))


def require_unedited(draft: BoxDraft) -> None:
    if draft.path.exists() and not _is_as_written(draft.path):
        raise InputError(
            f"{shown(draft.path)} was edited by hand, so it was not overwritten. Carry the edit "
            f"over to {shown(draft.template)}, then delete the box and build again."
        )


def orphans(drafts: Sequence[BoxDraft], boxes: Path) -> list[Path]:
    """Unedited boxes of lessons that have left the course."""
    current = {draft.path for draft in drafts}
    return [path for path in boxes.glob("*.py") if path not in current and _is_as_written(path)]


def _is_as_written(path: Path) -> bool:
    text = path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    stamp = _STAMP_LINE.search(text)
    return stamp is not None and stamp[1] == digest(_STAMP_LINE.sub("", text))
