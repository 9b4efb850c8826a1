"""From Markdown to HTML, noting what the text holds and what it refers to. It reads no files."""

import dataclasses
import functools
import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token

from proofbox.course.model import box_slot
from proofbox.plumbing.files import digest
from proofbox.render import inserted
from proofbox.render.jinja import Markdown
from proofbox.render.markdown import addresses, headings, snippets, touches
from proofbox.render.markdown.loose_ends import loose_ends
from proofbox.render.markdown.maths import LatexError, mathml
from proofbox.render.markdown.parser import PARSER, highlighted, plain_text, replace_with
from proofbox.render.markdown.raw_html import RawHtml

_SLOT = re.compile(r"<!--(?:box (.*)|(tasks))-->")


@dataclass(frozen=True)
class Context:
    """Where a text stands."""

    path: Path
    page: str  # its slug
    boxes: frozenset[str] | None = None  # only a lesson's own text has boxes and snippets
    is_task: bool = False
    gives_title: bool = False


@functools.lru_cache(maxsize=4096)  # under `serve`, a save changes one text of many
def document(markdown: Markdown, context: Context) -> Document:
    return Document(markdown, context)


class Document:
    """Its lists give the author's lines. Its methods take lines of the Markdown, counted from 0."""

    def __init__(self, markdown: Markdown, context: Context) -> None:
        self._lines, self._context = markdown.lines, context
        self.snippets: list[snippets.Snippet] = []
        self.slots: list[tuple[int, str]] = []  # of boxes, snippets and "tasks", in order
        self.targets: list[tuple[int, addresses.Link | addresses.File]] = []
        self.faults: list[tuple[int, str]] = []
        self._runnable = set(context.boxes or ())
        self._raw = RawHtml(self._address, self._blame)
        # Footnotes of several tasks share a page.
        env = {"docId": digest(repr(markdown))[:6]} if context.is_task else {}
        tokens = PARSER.parse(markdown.text, env)
        for line, cause in loose_ends(tokens, env):
            self._blame(line, cause)
        self._read(tokens)
        self._raw.finish()
        ids = self._raw.anchors | self._runnable
        self.outline = headings.outline_of(
            [] if context.is_task else tokens, ids, takes_title=context.gives_title
        )
        self.anchors = frozenset(ids | self.outline.anchors)
        touches.touch_up(tokens)
        self.html = inserted.as_html(PARSER.renderer.render(tokens, PARSER.options, env))

    def _blame(self, line: int, cause: str) -> None:
        self.faults.append((self._lines[line], inserted.as_plain(cause)))

    def _read(self, tokens: list[Token]) -> None:
        line = 0
        for at, token in enumerate(tokens):
            line = token.map[0] if token.map else line
            if token.type == "fence":
                self._fence(token, line, tokens[at - 1])
            elif token.type == "math_block":
                replace_with(token, self._formula(token.content, line, display=True) + "\n")
            elif token.type == "html_block":
                if slot := _SLOT.fullmatch(token.content.strip()):
                    self.slots.append((self._lines[line], slot[1] or slot[2]))
                token.content = self._raw.read(token.content, line)
            for child in token.children or ():
                self._inline(child, line + child.meta.get("down", 0))

    def _inline(self, token: Token, line: int) -> None:
        if token.type == "math_inline":
            display = token.info == "display"
            token.meta["html"] = self._formula(token.content, line, display=display)
        elif token.type == "html_inline":
            token.content = self._raw.read(token.content, line)
        elif token.type == "link_open":
            token.attrs["href"] = self._address(str(token.attrs["href"]), line, False)
        elif token.type == "image":
            token.attrs["src"] = self._address(str(token.attrs["src"]), line, True)
            token.attrs["loading"] = "lazy"  # so that it never holds up Python's download
            token.children = [Token("text", "", 0, content=plain_text(token.children or []))]

    def _address(self, typed: str, line: int, embeds: bool) -> str:
        try:
            address, target = addresses.resolved(typed, self._context.page, embeds=embeds)
        except addresses.AddressError as error:
            self._blame(line, str(error))
            return ""
        if target:
            self.targets.append((self._lines[line], target))
        return address

    def _formula(self, latex: str, line: int, *, display: bool) -> str:
        try:
            math = mathml(latex, display=display)
        except LatexError as error:
            line += latex.count("\n", 0, max(0, latex.find(error.near)))
            dollar = "" if display else r" If the $ is a dollar, write \$."
            self._blame(line, f"mend the formula: {error}.{dollar}")
            return ""
        return touches.fitted(math, display=display)

    def _fence(self, token: Token, line: int, previous: Token) -> None:
        code, language = inserted.as_plain(token.content), "".join(token.info.split()[:1])
        if snippets.is_snippet(token.info):
            replace_with(token, self._snippet(token, line))
            token.meta["snippet"] = bool(token.content)
        elif language == "output" and "snippet" in previous.meta:
            if previous.meta["snippet"]:
                self.snippets[-1] = dataclasses.replace(
                    self.snippets[-1], expected=code, expected_line=self._lines[line] + 1
                )
            replace_with(token, "")
        elif language == "output" and self.snippets:
            self._blame(
                line,
                "an output block is checked only straight after its snippet. "
                "Move it there, or start it with ```text.",
            )
        elif language == "math":
            replace_with(token, self._formula(token.content, line + 1, display=True) + "\n")
        else:
            replace_with(token, highlighted(code, inserted.as_plain(language)))

    def _snippet(self, token: Token, line: int) -> str:
        try:
            if self._context.boxes is None:
                raise snippets.FenceError("only a lesson.md can hold a snippet. Take out `run`.")
            options = snippets.options_of(inserted.as_plain(token.info), self._runnable)
            if not token.content.strip():
                raise snippets.FenceError("this snippet is empty. Write its code, or remove it.")
        except snippets.FenceError as error:
            self._blame(line, str(error))
            self._runnable.update(re.findall(r"\bid=([\w-]+)", token.info))  # blame it once
            return ""
        name = options.get("id", f"snippet-{len(self.snippets) + 1}")
        rows = map(inserted.as_plain, token.content.removesuffix("\n").split("\n"))
        lines = tuple(
            self._lines[at] for at, row in enumerate(rows, line + 1) for _ in row.split("\n")
        )
        source = inserted.as_plain(token.content)
        after, raises = options.get("after"), "raises" in options
        self.snippets.append(
            snippets.Snippet(name, source, self._context.path, lines, after, raises)
        )
        self._runnable.add(name)
        self.slots.append((self._lines[line], name))
        return box_slot(name) + "\n"
