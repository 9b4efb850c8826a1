"""Which braces in a text are Jinja's, and which belong to a formula or to code.

In prose all of them are Jinja's. Elsewhere a tag must look like one, or it stays as typed.
"""

import bisect
import re
from collections.abc import Iterator
from typing import Literal

from proofbox.render.inserted import masked
from proofbox.render.markdown.headings import CHOSEN_ANCHOR
from proofbox.render.markdown.maths import FORMULA

type Kind = Literal["prose", "formula", "code", "python", "output", "string"]

BRACE = "\U000f0102"  # a "{" that Jinja is not to see
_STRING = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_DICT = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_STATEMENTS = "if|elif|else|(?:end)?(?:for|set|macro|call|filter|with|block|autoescape)|endif|print"
_TAG = re.compile(
    rf"""
    \{{%[-+]?\s*raw\s*[-+]?%\}}(?P<raw>.*?)\{{%[-+]?\s*endraw\s*[-+]?%\}}
  | \{{%[-+]?\s*(?P<statement>(?:{_STATEMENTS})\b.*?)%\}}
  | \{{\#(?!\d)(?:(?!\{{\#).)*?\#\}}
  | \{{\{{(?!\{{)[-+]?(?P<value>(?:{_STRING}|{_DICT}|[^{{}}\\"'$`])+?)-?\}}\}}
    """,
    re.VERBOSE | re.DOTALL,
)
_PRICE = re.compile(r"(?<![\\$])\$\Z")  # before a value, and in no formula
_OPENER = re.compile(r"\{(?=[{%#])")
_REGION = re.compile(
    rf"""
    ^[ \t>\0]*(?:[-*+][ ]+|\d+[.)][ ]+)?(?P<fence>`{{3,}}|~{{3,}})(?P<info>[^`\n]*)\n
        (?P<body>.*?)(?:^[ \t>\0]*(?P=fence)[`~]*[ \t\0]*$|\Z)
  | \\.
  | (?P<formula>{FORMULA.pattern})
  | (?P<ticks>`++)(?:(?!\n[ \t]*\n).)+?(?<!`)(?P=ticks)(?!`)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PYTHON_TEXT = re.compile(rf"""(?s:('''|\"\"\")(?:\\.|.)*?\1)|{_STRING}|\#.*""")
_NAME = re.compile(rf"{_STRING}|[.|]\s*\w+|\b([^\W\d]\w*)")
_DEFINES = ("for", "set", "macro", "call", "with")


def shielded(text: str, given: frozenset[str]) -> str:
    """The text with BRACE for each brace that is meant as typed. `given` are the names in use."""
    known = given | {
        *_names(tag["statement"])
        for tag in _TAG.finditer(text)
        if (tag["statement"] or "").startswith(_DEFINES)
    }
    starts, kinds = zip(*_regions(_TAG.sub(_blank, text)), strict=True)
    pieces, at = [], 0
    while opener := _OPENER.search(text, at):
        start = opener.start()
        kind, tag = kinds[bisect.bisect(starts, start) - 1], _TAG.match(text, start)
        before = text[at:start]
        pieces.append(
            _PRICE.sub(masked("$"), before) if tag and tag["value"] and kind == "prose" else before
        )
        if tag and _is_jinja(tag, kind, known):
            pieces.append(_for_its_place(tag, kind))
            at = tag.end()
        else:
            is_broken_tag = kind == "prose" and not CHOSEN_ANCHOR.match(text, start)
            pieces.append("{" if is_broken_tag else BRACE)
            at = opener.end()
    return "".join(pieces) + text[at:]


def _blank(tag: re.Match[str]) -> str:
    """A value counts as a number, so that `${{ low }}-${{ high }}` is two prices."""
    if tag["raw"] is None:
        return re.sub(".", "0" if tag["value"] else "\0", tag[0])
    return "\0" * (tag.start("raw") - tag.start()) + tag["raw"].ljust(
        tag.end() - tag.start("raw"), "\0"
    )


def _regions(text: str) -> Iterator[tuple[int, Kind]]:
    """Where each kind of text starts."""
    yield 0, "prose"
    for found in _REGION.finditer(text):
        if not found["fence"]:
            yield found.start(), "formula" if found["formula"] else "code"
        elif "run" in (words := found["info"].split())[1:]:
            yield found.start("body"), "python"
            for string in _PYTHON_TEXT.finditer(text, *found.span("body")):
                yield from ((string.start(), "string"), (string.end(), "python"))
        else:
            kinds: dict[str, Kind] = {"math": "formula", "output": "output"}
            yield found.start("body"), kinds.get("".join(words), "code")
        yield found.end(), "prose"


def _is_jinja(tag: re.Match[str], kind: Kind, known: frozenset[str]) -> bool:
    value = tag["value"]
    if kind in ("prose", "string") or value is None:
        return kind != "string"
    names, is_spaced = _names(value), value[0].isspace() and value[-1].isspace()
    if kind == "output":
        return is_spaced and not known.isdisjoint(names)
    if not names:
        return kind == "code" or is_spaced
    # A mistyped name must be reported. The names in a formula are a letter or two long.
    is_wordy = kind != "formula" or any(len(name) > 2 for name in names)
    return not known.isdisjoint(names) or (is_spaced and is_wordy)


def _for_its_place(tag: re.Match[str], kind: Kind) -> str:
    form = {"formula": "term", "python": "literal"}.get(kind)
    if not (form and tag["value"]):
        return tag[0]
    before, after = (
        tag.string[tag.start() : tag.start("value")],
        tag[0][tag.end("value") - tag.start() :],
    )
    return f"{before} ({tag['value']}) | {form} {after}"


def _names(expression: str) -> set[str]:
    return set(_NAME.findall(expression)) - {""}
