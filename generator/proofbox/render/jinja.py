"""Jinja for a lesson's two languages, Python and Markdown. In both, inserted text stays text."""

import functools
import inspect
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from proofbox import wording
from proofbox.plumbing.errors import Mistakes, ProofboxError, did_you_mean
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.render import compiler, inserted, python_source
from proofbox.render.braces import BRACE, shielded

MOST_SYNTAX_ERRORS = 10  # each costs another reading of the template


@dataclass(frozen=True)
class Source:
    """A template's text, and where in which file it starts."""

    text: str
    path: Path
    line: int = 1

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(read_text(path), path)


@dataclass(frozen=True)
class Markdown:
    """A text after Jinja."""

    text: str
    lines: tuple[int, ...]  # for each of its lines, the author's line that wrote it
    failed: frozenset[int]  # the author's lines with a mistake, which left a gap


def render_python(source: Source, names: Mapping[str, Any]) -> str:
    return _rendered(_PYTHON, source, names)


def render_plain(source: Source, names: Mapping[str, Any]) -> str:
    """Text that is no Markdown, such as a choice in a quiz."""
    return _rendered(_PLAIN, source, names)


def render_markdown(source: Source, names: Mapping[str, Any], mistakes: Mistakes) -> Markdown:
    marked, failed = _run(_TEXT, _shielded(source, frozenset(names)), names, mistakes)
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
    template, faults = _compiled(environment, source)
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
        if isinstance(error, ProofboxError):
            mistakes.add(str(error))
        elif not (isinstance(error, compiler.UnknownNameError) and error.name in unset):
            blame(line, compiler.explained(error, names))
        unset.update(left_unset)

    for fault in faults:
        blame(*fault)
    return template.render({**names, compiler.NOTE: note}), failed


@functools.lru_cache(maxsize=4096)  # under `serve`, a save changes one template of many
def _compiled(
    environment: jinja2.Environment, source: Source
) -> tuple[jinja2.Template, list[tuple[int, str]]]:
    """The template without its lines of bad syntax, and what is wrong with each of those."""
    # The comment shifts line numbers, so that errors point into the file that holds the text.
    lines = ("{#" + "\n" * (source.line - 1) + "#}" + source.text).split("\n")
    faults: list[tuple[int, str]] = []
    while len(faults) < MOST_SYNTAX_ERRORS:
        try:
            tree = compiler.BlockParser(environment, "\n".join(lines)).parse()
            return environment.from_string(tree), faults
        except jinja2.TemplateSyntaxError as error:
            # A tag that is left open is noticed only on a later line.
            tagged = [n for n, line in enumerate(lines[: error.lineno], 1) if "{" in line]
            faults.append((tagged[-1], _syntax_cause(error)))
            line = lines[tagged[-1] - 1]
            if "{%" in line or "{{" not in line:
                break  # without its statement, the rest would only give false mistakes
            lines[tagged[-1] - 1] = line.replace("{{", "").replace("}}", "")
    return environment.from_string(""), faults


def _syntax_cause(error: jinja2.TemplateSyntaxError) -> str:
    cause = str(error.message).rstrip(".")
    if unknown := re.match(r"No filter named '(\w+)'", cause):
        return f"there is no filter `{unknown[1]}`.{did_you_mean(unknown[1], _TEXT.filters)}"
    if "never ends" in cause:
        return f"{cause}."
    return (
        f"Jinja cannot read this: {cause}. Mend the tag or, to show braces as typed, put them "
        "between {% raw %} and {% endraw %}."
    )


@functools.lru_cache(maxsize=4096)
def _shielded(source: Source, names: frozenset[str]) -> Source:
    known = names | {*_TEXT.globals, "loop", "caller", "true", "false", "none"}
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


def _value(value: object) -> object:
    if inspect.isbuiltin(value):  # `results.items` finds the dict's own method first
        name = value.__name__
        raise ValueError(f'`.{name}` is a method. Call it, or write ["{name}"] for a key.')
    return compiler.defined(value)


def _environment(
    form: Callable[[object], str], generator: type[compiler.Forgiving], *, autoescape: bool
) -> jinja2.Environment:
    environment = jinja2.Environment(
        undefined=compiler.Undefined,
        finalize=lambda value: form(_value(value)),
        autoescape=autoescape,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.code_generator_class = generator
    filters = environment.filters | {each.__name__.lower(): each for each in _FILTERS}
    environment.filters = {name: compiler.guarded(name, each) for name, each in filters.items()}
    return environment


_FILTERS: tuple[Callable[..., Any], ...] = (
    *wording.FILTERS,
    inserted.term,
    python_source.Code,
    python_source.block,
    python_source.comment,
    python_source.literal,
    python_source.table,
    python_source.wrapped,
)
_PYTHON = _environment(python_source.literal, compiler.Forgiving, autoescape=False)
_PLAIN = _environment(str, compiler.Forgiving, autoescape=False)
# Autoescaping marks what a macro returns as safe, so that its Markdown is not masked.
_TEXT = _environment(inserted.masked, compiler.LineMarking, autoescape=True)
