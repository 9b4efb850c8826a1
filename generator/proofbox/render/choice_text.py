"""A quiz's choice as HTML. Only `code` and formulas are read, so that __init__ and <class> stay."""

import html
import re
from collections.abc import Mapping
from typing import Any

from proofbox.plumbing.errors import Mistakes
from proofbox.plumbing.paths import shown
from proofbox.render import inserted
from proofbox.render.jinja import Source, render_markdown
from proofbox.render.markdown.maths import FORMULA, LatexError, mathml

_PIECE = re.compile(f"{FORMULA.pattern} | `(?P<code>[^`]+)` | .", FORMULA.flags)


def choice_html(source: Source, names: Mapping[str, Any], mistakes: Mistakes) -> str:
    def piece(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return html.escape(found[0])
        if found["code"]:
            return f"<code>{html.escape(found['code'])}</code>"
        try:
            return mathml(found[found.lastgroup], display=False)
        except LatexError as error:
            mistakes.add(f"{shown(source.path)}:{source.line}: mend the formula: {error}.")
            return ""

    return inserted.as_html(_PIECE.sub(piece, render_markdown(source, names, mistakes).text))
