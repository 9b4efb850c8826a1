"""Inserted values stay text.

Markdown has no escape that works alike in prose, code, formulas and addresses. So a value's
punctuation passes through it as private-use characters, and comes back afterwards.
"""

import html
import re
import string

from markupsafe import Markup

_SPECIAL = string.punctuation + "\n\r\t\0"
_OFFSET = 0xF0000
_SPACE = chr(_OFFSET + ord(" "))
_START, _END = chr(_OFFSET + 0x100), chr(_OFFSET + 0x101)
_MASK = {ord(char): _OFFSET + ord(char) for char in _SPECIAL}
_PLAIN = {_OFFSET + ord(char): char for char in f"{_SPECIAL} "} | {
    _OFFSET: "\N{REPLACEMENT CHARACTER}",
    ord(_START): "",
    ord(_END): "",
}
_ESCAPED = {code: html.escape(char) for code, char in _PLAIN.items()}
_INNER_SPACES = re.compile(r"(?<=\S) +(?=\S)")  # those at its ends may be meant to indent

MASKED = re.compile(f"[{chr(_OFFSET)}-{chr(_OFFSET + 0x7F)}]")
TERM = re.compile(f"{_START}(.*?){_END}", re.DOTALL)


def masked(value: object) -> Markup:
    """What a macro or `| safe` gives is the author's own Markdown, and is left as it is."""
    if isinstance(value, Markup):
        return value
    text = str(value).translate(_MASK)
    return Markup(_INNER_SPACES.sub(lambda spaces: _SPACE * len(spaces[0]), text))


def term(value: object) -> Markup:
    """A value in a formula. Its ends are marked, so that x^{{ n }} raises x to all of n."""
    return value if isinstance(value, Markup) else Markup(f"{_START}{masked(value)}{_END}")


def as_plain(text: str) -> str:
    return text.translate(_PLAIN)


def as_html(markup: str) -> str:
    return markup.translate(_ESCAPED)
