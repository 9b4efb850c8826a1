"""Jinja for a lesson's two languages, Python and Markdown. In both, inserted text stays text."""

import functools
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from proofbox.course.blame import blaming
from proofbox.plumbing.errors import Mistakes
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.render import compiler
from proofbox.render.braces import BRACE, shielded
from proofbox.render.environments import PLAIN, PYTHON, TEXT, compiled


@dataclass(frozen=True)
class Source:
    """A template's text, and where in which file it starts."""

    text: str
    path: Path
    line: int = 1

    @classmethod
    def of(cls, path: Path) -> Source:
        return cls(read_text(path), path)


@dataclass(frozen=True)
class Markdown:
    """A text after Jinja."""

    text: str
    lines: tuple[int, ...]  # for each of its lines, the author's line that wrote it
    failed: frozenset[int]  # the author's lines with a mistake, which left a gap


def render_python(source: Source, names: Mapping[str, Any]) -> str:
    return _rendered(PYTHON, source, names)


def render_plain(source: Source, names: Mapping[str, Any]) -> str:
    """Text that is no Markdown, such as a choice in a quiz."""
    return _rendered(PLAIN, source, names)


def render_markdown(source: Source, names: Mapping[str, Any], mistakes: Mistakes) -> Markdown:
    marked, failed = _run(TEXT, _shielded(source, frozenset(names)), names, mistakes)
    return Markdown(*_unmarked(marked, source.line), frozenset(failed))


def evaluate(source: Source, names: Mapping[str, Any]) -> Any:
    """The value of a Jinja expression."""
    found: list[Any] = []
    call = Source(f"{{{{ keep({source.text}) }}}}", source.path, source.line)
    render_python(call, {**names, "keep": lambda value: found.append(compiler.defined(value))})
    return found[0]


def _rendered(environment: jinja2.Environment, source: Source, names: Mapping[str, Any]) -> str:
    mistakes = Mistakes()
    text, _ = _run(environment, source, names, mistakes)
    mistakes.require_none()
    return text


def _run(
    environment: jinja2.Environment, source: Source, names: Mapping[str, Any], mistakes: Mistakes
) -> tuple[str, set[int]]:
    template, faults = compiled(environment, source.text, source.line)
    folder = source.path.absolute().parent
    failed, unset = set(), set()

    def blame(line: int, cause: str) -> None:
        failed.add(line)
        mistakes.add(f"{shown(source.path)}:{line}: {cause}")

    def note(error: Exception, left_unset: list[str]) -> None:
        line = [
            template.get_corresponding_lineno(line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if "__jinja_template__" in frame.f_globals
        ][-1]
        failed.add(line)
        try:
            with mistakes.noting(), blaming(folder, timed=False):
                raise error  # which is noted, if the lesson's own Python raised it
        except Exception:
            if not (isinstance(error, compiler.UnknownNameError) and error.name in unset):
                blame(line, compiler.explained(error, names))
        unset.update(left_unset)

    for fault in faults:
        blame(*fault)
    with blaming(folder, timed=True):
        return template.render({**names, compiler.NOTE: note}), failed


@functools.lru_cache(maxsize=4096)
def _shielded(source: Source, names: frozenset[str]) -> Source:
    known = names | {*TEXT.globals, "loop", "caller", "true", "false", "none"}
    text = source.text.replace("\0", "\N{REPLACEMENT CHARACTER}")
    return Source(shielded(text, known), source.path, source.line)


@functools.lru_cache(maxsize=1024)
def _unmarked(marked: str, line: int) -> tuple[str, tuple[int, ...]]:
    lines = []
    for text in marked.split("\n"):
        marks = compiler.LINE_MARK.findall(text)
        line = int(marks[-1]) if marks else line
        lines.append(line)
    return compiler.LINE_MARK.sub("", marked).replace(BRACE, "{"), tuple(lines)
