"""Markdown as people write it on GitHub."""

import functools
import html
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar
from mdit_py_plugins.gfm import gfm_plugin
lazy from pygments import formatters, highlight, lexers, util

from proofbox.render import inserted
from proofbox.render.markdown.maths import FORMULA

type InlineRule = Callable[[StateInline, bool], bool]


def plain_text(tokens: list[Token]) -> str:
    kinds = ("text", "code_inline", "math_inline")
    words = (
        each.content if each.type in kinds else " " * ("break" in each.type) for each in tokens
    )
    return inserted.as_plain("".join(words)).strip()


def replace_with(token: Token, markup: str) -> None:
    token.type, token.content = "html_block", markup


def scrolling(kind: str, label: str) -> str:
    """The start of something that may be too wide, and so must scroll by keyboard too."""
    return f'class="{kind}" tabindex="0" role="group" aria-label="{label}"'


@functools.lru_cache(maxsize=4096)
def highlighted(code: str, language: str) -> str:
    """A fence's HTML. In a language that Pygments does not know, it is plain."""
    if not language:
        return f"<pre><code>{html.escape(code)}</code></pre>\n"
    try:
        lexer = lexers.get_lexer_by_name(language, stripnl=False)
        body = highlight(code, lexer, formatters.HtmlFormatter(nowrap=True))
    except util.ClassNotFound:
        body = html.escape(code)
    return f'<pre><code class="language-{html.escape(language)}">{body}</code></pre>\n'


def _formula(state: StateInline, silent: bool) -> bool:
    found = FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content, token.info = found[found.lastindex or 0], found.lastgroup or ""
    state.pos = found.end()
    return True


_DOLLAR_BLOCK = math_block_dollar(allow_labels=False)


def _formula_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if silent:  # asked whether this line ends a paragraph, which the plugin cannot answer
        is_open = state.getLines(state.line, start, 0, False).count("$$") % 2
        return not is_open and state.getLines(start, start + 1, 0, False).strip(" >") == "$$"
    return _DOLLAR_BLOCK(state, start, end, silent)


def _located(rule: InlineRule) -> InlineRule:
    """Inline tokens know no line. These keep how far down their paragraph they are."""

    def run(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        for token in state.tokens[count:]:
            token.meta.setdefault("down", state.src.count("\n", 0, start))
        return matched

    return run


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url  # addresses.py does it, once it has put back the inserted values


PARSER = _Parser("commonmark", {"typographer": True}).enable("smartquotes").use(gfm_plugin)
PARSER.block.ruler.before("fence", "math_block", _formula_block, {"alt": ["paragraph"]})
PARSER.inline.ruler.before("escape", "math_inline", _located(_formula))
for _rule in (rules_inline.link, rules_inline.image, rules_inline.html_inline):
    PARSER.inline.ruler.at(_rule.__name__, _located(_rule))
PARSER.add_render_rule("table_open", lambda *_: f"<div {scrolling('table', 'Table')}><table>\n")
PARSER.add_render_rule("table_close", lambda *_: "</table></div>\n")
PARSER.add_render_rule("math_inline", lambda _, tokens, at, *__: tokens[at].meta["html"])
