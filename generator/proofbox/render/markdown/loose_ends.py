"""Slips that Markdown would publish as they stand."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from proofbox.plumbing.errors import did_you_mean
from proofbox.render.markdown.snippets import is_snippet

_LONE_DOLLARS = re.compile(r"^\$\$$", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^([^\s\]]+)\]")


def loose_ends(tokens: list[Token], env: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Each with its line of the Markdown."""
    notes = env.get("footnotes", {}).get("refs", {})
    unused = [label.removeprefix(":") for label, number in notes.items() if number < 0]
    for token in tokens:
        start, end = token.map or (0, 0)
        if token.type == "fence" and is_snippet(token.info):
            if (
                end - start < len(token.content.removesuffix("\n").split("\n")) + 2
                and token.content
            ):
                yield start, f"this snippet never ends. Add {token.markup} after its code."
            continue
        text = " ".join(word.content for word in token.children or () if word.type == "text")
        if "$$" in text and (dollars := _LONE_DOLLARS.search(token.content)):
            cause = "this $$ has no partner. Add one, and leave no empty line between the two."
            yield start + token.content.count("\n", 0, dollars.start()), cause
        # Without an unused note, [^a-z] is more likely a pattern than a slip.
        for label in _FOOTNOTE.findall(text) if unused else ():
            line = start + token.content.partition(f"[^{label}]")[0].count("\n")
            yield line, f"there is no footnote {label!r}.{did_you_mean(label, unused)}"
