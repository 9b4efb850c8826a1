"""The HTML that an author types: its addresses, and what would swallow the rest of the page."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field

# What follows one of these is read as its text, up to its end tag.
_RAW_TEXT = {"script", "style", "textarea", "title", "iframe", "xmp", "noembed", "noframes",
             "noscript", "plaintext"}  # fmt: skip
# Left open, one of these hides or takes over all that follows. So does one that is styled.
_GREEDY = {*_RAW_TEXT, "audio", "button", "canvas", "datalist", "details", "dialog", "math",
           "object", "pre", "select", "svg", "table", "template", "video"}  # fmt: skip
_STYLED = {"hidden", "style", "class", "align", "href", "inert"}
_END_BY_THEMSELVES = {"area", "base", "br", "col", "colgroup", "dd", "dt", "embed", "hr", "img",
                      "input", "li", "link", "meta", "option", "p", "source", "tbody", "td",
                      "tfoot", "th", "thead", "tr", "track", "wbr"}  # fmt: skip
_PIECE = re.compile(
    r"""<!--.*?(?:(?P<comment_end>-->)|(?=<!--)|\Z)
      | <(?P<slash>/?)(?P<name>[a-zA-Z][^\s/>]*)(?P<attributes>(?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>])*+)
        (?P<end>>?)""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S+))?""")
_AS_TEXT = "or put it in `backticks` to show it as text."


@dataclass
class RawHtml:
    """Reads a text's pieces of HTML, in order."""

    address: Callable[[str, int, bool], str]  # from an address, its line and whether it embeds
    blame: Callable[[int, str], None]
    anchors: set[str] = field(default_factory=set)
    _open: list[tuple[str, int, bool]] = field(default_factory=list)  # name, line, is greedy

    def read(self, markup: str, first_line: int) -> str:
        def piece(found: re.Match[str]) -> str:
            line, name = first_line + markup.count("\n", 0, found.start()), found["name"]
            inside = self._open[-1][0] if self._open else ""
            if inside in _RAW_TEXT and not found[0].lower().startswith(f"</{inside}"):
                # "i<n" in a script is no tag, and may have run into the script's own end.
                return found[0][0] + self.read(found[0][1:], line)
            if not (found["end"] or found["comment_end"]):
                what = f"the tag <{name} lacks a quote or its >" if name else "<!-- lacks its -->"
                self.blame(line, f"{what}, and would swallow the rest of the page. Add it.")
            elif name and found["slash"]:
                self._close(name.lower())
            elif name:
                return f"<{name}{self._start(name.lower(), found['attributes'], line)}>"
            return found[0]

        return _PIECE.sub(piece, markup)

    def finish(self) -> None:
        for name, line, is_greedy in self._open:
            if is_greedy:
                self.blame(
                    line,
                    f"<{name}> is never closed, and would swallow the rest of the page. "
                    f"Add </{name}>, {_AS_TEXT}",
                )

    def _start(self, name: str, attributes: str, line: int) -> str:
        keys = {key.lower() for key, _ in _ATTRIBUTE.findall(attributes)}
        is_foreign = not {"svg", "math"}.isdisjoint([name, *(each[0] for each in self._open)])
        if name not in _END_BY_THEMSELVES and not (is_foreign and attributes.endswith("/")):
            self._open.append((name, line, name in _GREEDY or not keys.isdisjoint(_STYLED)))

        def attribute(found: re.Match[str]) -> str:
            key, value = found[1].lower(), html.unescape((found[2] or "").strip("\"'"))
            at = line + attributes.count("\n", 0, found.start())
            if key == "id" or (name, key) == ("a", "name"):
                self.anchors.add(value)
            if key in ("href", "src", "poster", "data") and value:
                value = self.address(value, at, key != "href" and name != "iframe")
            elif key == "srcset" and "data:" not in value:
                value = re.sub(
                    r"(^|,)\s*([^\s,]+)",
                    lambda each: each[1] + self.address(each[2], at, True),
                    value,
                )
            elif not found[2] or found[2][0] in "\"'":
                return found[0]
            return f'{found[1]}="{html.escape(value)}"'  # quoted, since a value may be inserted

        return _ATTRIBUTE.sub(attribute, attributes)

    def _close(self, name: str) -> None:
        starts = [at for at, each in enumerate(self._open) if each[0] == name]
        if starts:
            del self._open[starts[-1] :]
