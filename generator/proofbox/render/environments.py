"""Jinja, set up for Python, for plain text and for Markdown, and how it reads a template."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any

import jinja2

from proofbox import wording
from proofbox.plumbing.errors import did_you_mean
from proofbox.render import compiler, inserted, python_source

MOST_SYNTAX_ERRORS = 10  # each costs another reading of the template


@functools.lru_cache(maxsize=4096)  # under `serve`, a save changes one template of many
def compiled(
    environment: jinja2.Environment, text: str, first_line: int
) -> tuple[jinja2.Template, list[tuple[int, str]]]:
    """The template without its lines of bad syntax, and what is wrong with each of those."""
    # The comment shifts line numbers, so that errors point into the file that holds the text.
    lines = ("{#" + "\n" * (first_line - 1) + "#}" + text).split("\n")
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
        return f"there is no filter `{unknown[1]}`.{did_you_mean(unknown[1], TEXT.filters)}"
    if "end of comment" in cause:
        return "this {# never ends. Add #}, or write it as {% raw %}{#{% endraw %}."
    if "never ends" in cause:
        return f"{cause}."
    return (
        f"Jinja cannot read this: {cause}. Mend the tag or, to show braces as typed, put them "
        "between {% raw %} and {% endraw %}."
    )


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
PYTHON = _environment(python_source.literal, compiler.Forgiving, autoescape=False)
PLAIN = _environment(str, compiler.Forgiving, autoescape=False)
# Autoescaping marks what a macro returns as safe, so that its Markdown is not masked.
TEXT = _environment(inserted.masked, compiler.LineMarking, autoescape=True)
