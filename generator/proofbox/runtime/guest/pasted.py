"""Mends code that was pasted from a web page or from Python's prompt. Lines keep their numbers."""

import re

PROMPT = re.compile(r"[ \t]*(?:>>>|\.\.\.)(?: |$)")
ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
INVISIBLE = "\u200b\u2060\ufeff"
AS_TYPED = {ord(space): " " for space in ODD_SPACES} | dict.fromkeys(map(ord, INVISIBLE), "")
# A comment, a string or any other character: only the last is mended.
TOKEN = re.compile(r"""(#[^\n]*|('''|\"""|'|")(?:\\.|[^\\])*?\2)|[^\0-\x7f]""", re.DOTALL)


def mended(code: str) -> str:
    return _without_prompts(TOKEN.sub(lambda token: token[1] or token[0].translate(AS_TYPED), code))


def _without_prompts(code: str) -> str:
    """In a session, a line with no prompt is what Python answered."""
    if not code.lstrip().startswith(">>>"):
        return code
    lines = code.split("\n")
    return "\n".join(line[at.end() :] if (at := PROMPT.match(line)) else "" for line in lines)
