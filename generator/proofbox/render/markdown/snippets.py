"""The ```python run fences of a lesson's text, and the ```output blocks that follow them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from proofbox.plumbing.errors import did_you_mean
from proofbox.plumbing.paths import shown

_LANGUAGES = ("python", "python3", "py")
_OPTIONS = ("id", "after", "raises")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,49}")


@dataclass(frozen=True)
class Snippet:
    name: str
    source: str
    path: Path
    lines: tuple[int, ...]  # the author's line for each line of the source
    after: str | None = None  # an earlier snippet, or a box
    raises: bool = False
    expected: str | None = None  # the text of its output block
    expected_line: int = 0  # the first line of that text

    @property
    def line(self) -> int:
        return self.lines[0]

    def place(self, line: int | None = None) -> str:
        """The author's file and line, for a line of the source."""
        return f"{shown(self.path)}:{self.lines[min(line or 1, len(self.lines)) - 1]}"


class FenceError(Exception):
    pass


def is_snippet(info: str) -> bool:
    """Also with a slip in its first line, since it must not be published without its check."""
    language, *words = info.lower().split() or [""]
    return "run" in words or (language in _LANGUAGES and bool(did_you_mean("run", words[:1])))


def options_of(info: str, taken: Collection[str]) -> dict[str, str]:
    """What follows `python run`. `taken` are the names of the boxes and the earlier snippets."""
    language, *words = re.sub(r"\s*=\s*", "=", info).split()
    if language.lower() not in _LANGUAGES or "run" not in words:
        raise FenceError("start a snippet with ```python run. Only Python can be run.")
    options: dict[str, str] = {}
    for word in (word for word in words if word != "run"):
        key, _, value = word.partition("=")
        if key not in _OPTIONS or key in options or bool(value) == (key == "raises"):
            raise FenceError(
                f"a snippet does not take `{word}`. It takes id=NAME, after=NAME and raises, "
                "each once."
            )
        options[key] = value.strip("\"'")
    name, after = options.get("id"), options.get("after")
    if name is not None and not _NAME.fullmatch(name):
        raise FenceError(
            f"{name!r} cannot be an id. Use up to 50 letters, digits, - and _, "
            "starting with a letter."
        )
    if name is not None and (name in taken or re.fullmatch(r"box|tasks|(task|snippet)-\d+", name)):
        raise FenceError(f"the id {name!r} is taken. Choose another.")
    if after is not None and after not in taken:
        fix = did_you_mean(after, taken) or " Give one id, of a snippet above this one or of a box."
        raise FenceError(f"after={after} names no earlier snippet and no box.{fix}")
    return options
