"""From Markdown to HTML, noting what the text holds and what it refers to. It reads no files."""

import dataclasses
import functools
import html
import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify, unique_slug

from proofbox.course.model import MAIN_BOX, Heading, box_slot
from proofbox.plumbing.files import digest
from proofbox.render import addresses, inserted, snippets
from proofbox.render.jinja import Markdown
from proofbox.render.markdown import PARSER, highlighted, plain_text, scrolling
from proofbox.render.maths import LatexError, mathml
from proofbox.render.raw_html import RawHtml

_SLOT = re.compile(r"<!--(?:box (.*)|(tasks))-->")
_LISTED_LEVELS = (2, 3)


@dataclass(frozen=True)
class Context:
    """Where a text stands."""

    path: Path
    page: str  # its slug
    boxes: frozenset[str] | None = None  # only a lesson's own text has boxes and snippets
    is_task: bool = False
    gives_title: bool = False


@functools.lru_cache(maxsize=4096)  # under `serve`, a save changes one text of many
def document(markdown: Markdown, context: Context) -> "Document":
    return Document(markdown, context)


class Document:
    """Its lists give the author's lines. Its methods take lines of the Markdown, counted from 0."""

    def __init__(self, markdown: Markdown, context: Context) -> None:
        self._lines, self._context = markdown.lines, context
        self.title = ""
        self.headings: list[Heading] = []
        self.snippets: list[snippets.Snippet] = []
        self.slots: list[tuple[int, str]] = []  # of boxes, snippets and "tasks", in order
        self.targets: list[tuple[int, addresses.Link | addresses.File]] = []
        self.faults: list[tuple[int, str]] = []
        self._runnable = set(context.boxes or ())
        self._raw = RawHtml(self._address, self._blame)
        # Footnotes of several tasks share a page.
        env = {"docId": digest(repr(markdown))[:6]} if context.is_task else {}
        tokens = PARSER.parse(markdown.text, env)
        self._read(tokens)
        self._raw.finish()
        self.anchors = self._raw.anchors | {
            name if name == MAIN_BOX else f"box-{name}" for name in self._runnable
        }
        if not context.is_task:
            self._name_headings(tokens)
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
                _replace(token, self._formula(token.content, line, display=True) + "\n")
            elif token.type == "html_block":
                if slot := _SLOT.fullmatch(token.content.strip()):
                    self.slots.append((self._lines[line], slot[1] or slot[2]))
                token.content = self._raw.read(token.content, line)
            elif token.type == "list_item_open" and "checked" in token.meta:
                _label_checkbox(token, tokens[at + 2])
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
        return f"<span {scrolling('formula', 'Formula')}>{math}</span>" if display else math

    def _fence(self, token: Token, line: int, previous: Token) -> None:
        code, language = inserted.as_plain(token.content), "".join(token.info.split()[:1])
        if snippets.is_snippet(token.info):
            _replace(token, self._snippet(token, line))
            token.meta["snippet"] = bool(token.content)
        elif language == "output" and "snippet" in previous.meta:
            if previous.meta["snippet"]:
                self.snippets[-1] = dataclasses.replace(
                    self.snippets[-1], expected=code, expected_line=self._lines[line] + 1
                )
            _replace(token, "")
        elif language == "output" and self.snippets:
            self._blame(
                line,
                "an output block is checked only straight after its snippet. "
                "Move it there, or start it with ```text.",
            )
        elif language == "math":
            _replace(token, self._formula(token.content, line + 1, display=True) + "\n")
        else:
            _replace(token, highlighted(code, inserted.as_plain(language)))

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

    def _name_headings(self, tokens: list[Token]) -> None:
        """Anchors are made as GitHub makes them, so that links work in both places."""
        taken = self.anchors | {"tasks"}
        for at in [at for at, token in enumerate(tokens) if token.type == "heading_open"]:
            start, words, end = tokens[at : at + 3]
            text, level = plain_text(words.children or []), int(start.tag[1])
            slug = slugify(text) or "section"
            if re.fullmatch(r"task-\d+(-question)?", slug):
                taken.add(slug)
            anchor = start.attrs["id"] = unique_slug(slug, taken)
            self.anchors |= {anchor, slug}
            if level == 1 and self._context.gives_title and not self.title:
                self.title, words.children, end.hidden = text, [], True
                _replace(start, f'<span id="{anchor}"></span>\n')
            elif level > 1:
                _link_to_itself(words.children or [], anchor)
            if level in _LISTED_LEVELS:
                self.headings.append(Heading(level, anchor, text))


def _replace(token: Token, markup: str) -> None:
    token.type, token.content = "html_block", markup


def _link_to_itself(words: list[Token], anchor: str) -> None:
    if not any(word.type in ("link_open", "footnote_ref", "html_inline") for word in words):
        words.insert(0, Token("link_open", "a", 1, attrs={"href": f"#{anchor}", "class": "anchor"}))
        words.append(Token("link_close", "a", -1))


def _label_checkbox(item: Token, words: Token) -> None:
    checked, label = " checked" * item.meta.pop("checked"), plain_text(words.children or [])
    box = f'<input type="checkbox" disabled{checked} aria-label="{html.escape(label)}"> '
    words.children = [Token("html_inline", "", 0, content=box), *(words.children or [])]
