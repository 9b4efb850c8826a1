"""A text's headings. Their anchors are made as GitHub makes them, so links work in both places."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify, unique_slug

from proofbox.course.model import Heading
from proofbox.render.markdown.parser import plain_text, replace_with

CHOSEN_ANCHOR = re.compile(r"\{#([\w-]+)\}$", re.MULTILINE)  # as in "## Results {#found}"
_LISTED_LEVELS = (2, 3)


@dataclass
class Outline:
    title: str = ""
    headings: list[Heading] = field(default_factory=list)  # for the table of contents
    anchors: set[str] = field(default_factory=set)


def outline_of(tokens: list[Token], ids: set[str], *, takes_title: bool) -> Outline:
    """Give each heading an anchor that is not among `ids`. The title leaves the text."""
    outline, taken = Outline(), ids | {"tasks"}
    for at in [at for at, token in enumerate(tokens) if token.type == "heading_open"]:
        start, words, end = tokens[at : at + 3]
        chosen = _take_chosen_anchor(words.children or [])
        text, level = plain_text(words.children or []), int(start.tag[1])
        slug = chosen or slugify(text) or "section"
        if re.fullmatch(r"task-\d+(-question)?", slug):
            taken.add(slug)
        anchor = start.attrs["id"] = unique_slug(slug, taken)
        outline.anchors |= {anchor, slug}
        if level == 1 and takes_title and not outline.title:
            outline.title, words.children, end.hidden = text, [], True
            replace_with(start, f'<span id="{anchor}"></span>\n')
        elif level > 1:
            _link_to_itself(words.children or [], anchor)
        if level in _LISTED_LEVELS:
            outline.headings.append(Heading(level, anchor, text))
    return outline


def _take_chosen_anchor(words: list[Token]) -> str:
    found = words and words[-1].type == "text" and CHOSEN_ANCHOR.search(words[-1].content)
    if not found:
        return ""
    words[-1].content = words[-1].content[: found.start()].rstrip()
    return found[1]


def _link_to_itself(words: list[Token], anchor: str) -> None:
    if not any(word.type in ("link_open", "footnote_ref", "html_inline") for word in words):
        words.insert(0, Token("link_open", "a", 1, attrs={"href": f"#{anchor}", "class": "anchor"}))
        words.append(Token("link_close", "a", -1))
