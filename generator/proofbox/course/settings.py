"""The [course] table of proofbox.toml. The file's other keys belong to labs."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.plumbing.toml import Section, read_toml

KEYS = ("title", "summary", "language", "stylesheet", "packages")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*")


@dataclass(frozen=True)
class CourseSettings:
    title: str = ""
    summary: str = ""
    language: str = "en"
    stylesheet: str = ""  # its text
    stylesheet_path: Path | None = None
    packages: tuple[str, ...] = ()


def read_course_settings(path: Path | None) -> CourseSettings:
    if path is None:
        return CourseSettings()
    table = read_toml(path)
    for key in table:
        if key != "course" and isinstance(table[key], dict) and _is_course_mistyped(key):
            raise InputError(f"{shown(path)} has [{key}]. Write it as [course].")
    given = Section(f"{shown(path)}: [course]", table.get("course", {}), KEYS)
    language = given.line("language", CourseSettings.language)
    if not _LANGUAGE.fullmatch(language):
        given.refuse_value("language", 'a language\'s code, such as "en" or "pt-BR"')
    name = given.optional_text("stylesheet")
    stylesheet = path.parent / name if name else None
    return CourseSettings(
        given.line("title", ""),
        " ".join((given.optional_text("summary") or "").split()),
        language,
        read_text(stylesheet) if stylesheet else "",
        stylesheet,
        given.texts("packages"),
    )


def _is_course_mistyped(key: str) -> bool:
    return bool(difflib.get_close_matches(key.lower(), ["course"], cutoff=0.82))
