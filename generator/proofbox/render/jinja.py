"""Jinja for a lesson's two languages, Python and Markdown. In both, inserted text stays text."""

import functools
import html
import string
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from proofbox import wording
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.render import python_source

# Markdown has no escape that works both in prose and in `code`. So inserted punctuation passes
# through it as private-use characters, and comes back as escaped HTML afterwards.
_SPECIAL = string.punctuation + "\n\r\t"
_MASK = {ord(char): chr(0xF0000 + ord(char)) for char in _SPECIAL}
_UNMASK = {0xF0000 + ord(char): html.escape(char) for char in _SPECIAL}
_TABLE_REGION = '<div class="table" tabindex="0" role="region" aria-label="Table {}"><table>'


@dataclass(frozen=True)
class Source:
    """A template's text, and where in which file it starts."""

    text: str
    path: Path
    line: int = 1

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(read_text(path), path)


def render_python(source: Source, names: Mapping[str, Any]) -> str:
    return _template(_PYTHON, source).render(names)


def render_html(source: Source, names: Mapping[str, Any]) -> str:
    first, *tables = _MARKDOWN.render(_template(_TEXT, source).render(names)).split("<table>")
    page: str = first + "".join(
        _TABLE_REGION.format(number) + table.replace("</table>", "</table></div>")
        for number, table in enumerate(tables, 1)
    )
    return page.translate(_UNMASK)


def inline_html(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(str(markdown).strip()))


def evaluate(source: Source, names: Mapping[str, Any]) -> Any:
    """The value of a Jinja expression."""
    found: list[Any] = []
    call = Source(f"{{{{ keep({source.text}) }}}}", source.path, source.line)
    render_python(call, {**names, "keep": lambda value: found.append(_defined(value))})
    return found[0]


@functools.lru_cache(maxsize=4096)  # under `serve`, a save changes one template of many
def _template(environment: jinja2.Environment, source: Source) -> jinja2.Template:
    # The comment shifts line numbers, so that errors point into the file that holds the text.
    padded = "{#" + "\n" * (source.line - 1) + "#}" + source.text
    try:
        code = environment.compile(padded, filename=str(source.path))
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{shown(source.path)}:{error.lineno}: {error.message}") from None
    return jinja2.Template.from_code(environment, code, environment.globals)


def _defined(value: object) -> object:
    if isinstance(value, jinja2.Undefined):
        str(value)  # raises, with the name
    return value


def _as_text(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(str(value).translate(_MASK))


def _environment(
    finalize: Callable[[object], str], filters: Iterable[Callable[..., Any]], *, autoescape: bool
) -> jinja2.Environment:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: finalize(_defined(value)),
        autoescape=autoescape,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {each.__name__.lower(): each for each in (*wording.FILTERS, *filters)}
    return environment


_PYTHON = _environment(
    python_source.literal,
    (
        python_source.Code,
        python_source.block,
        python_source.comment,
        python_source.table,
        python_source.wrapped,
    ),
    autoescape=False,
)
# Autoescaping marks what a macro returns as safe, so that its Markdown is not masked.
_TEXT = _environment(_as_text, (python_source.literal,), autoescape=True)
_MARKDOWN = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
