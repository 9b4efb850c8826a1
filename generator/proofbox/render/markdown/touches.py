"""What screen readers and narrow screens need, and Markdown does not give."""

import html
import itertools
import re

from markdown_it.token import Token

from proofbox.render.markdown.parser import plain_text, scrolling

_FITS_A_PHONE = 24  # characters of a formula
_CLOSING = re.compile(r"[.,;:!?)]+")


def fitted(math: str, *, display: bool) -> str:
    """A browser never breaks a formula, so a long one must scroll."""
    if display or len(_characters(math)) > _FITS_A_PHONE:
        return f"<span {scrolling('formula', 'Formula')}>{math}</span>"
    return math


def touch_up(tokens: list[Token]) -> None:
    for at, token in enumerate(tokens):
        words = token.children or []
        if token.type == "list_item_open" and "checked" in token.meta:
            _label_checkbox(token, tokens[at + 2])
        if tokens[at - 1].type in ("th_open", "heading_open"):
            _name_lone_formula(words)
        for word, following in itertools.pairwise(words):
            if word.type == "math_inline" and following.type == "text":
                _keep_punctuation(word, following)


def _label_checkbox(item: Token, words: Token) -> None:
    checked, label = " checked" * item.meta.pop("checked"), plain_text(words.children or [])
    box = f'<input type="checkbox" disabled{checked} aria-label="{html.escape(label)}"> '
    words.children = [Token("html_inline", "", 0, content=box), *(words.children or [])]


def _name_lone_formula(words: list[Token]) -> None:
    """A column or a section needs a name in plain text."""
    if [word.type for word in words] == ["math_inline"]:
        math = words[0].meta["html"]
        name = html.escape(_characters(math))
        words[0].meta["html"] = math.replace("<math", f'<math aria-label="{name}"', 1)


def _keep_punctuation(formula: Token, following: Token) -> None:
    """A line would otherwise break between a formula and its comma."""
    math, closing = formula.meta["html"], _CLOSING.match(following.content)
    if closing and math.startswith("<math"):
        formula.meta["html"] = f'<span class="unbroken">{math}{closing[0]}</span>'
        following.content = following.content[closing.end() :]


def _characters(math: str) -> str:
    return html.unescape(re.sub("<.*?>", "", math))
