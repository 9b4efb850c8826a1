"""Formulas: where one starts and ends in a text, and its MathML."""

import functools
import re

lazy from proofbox.render.markdown.latex import converted

# Between single dollars, a formula has no space just inside them, and no digit just outside.
# That leaves "$5 and $6" as text, and "$HOME/$USER" too. With no backtick in it, a formula
# cannot reach into code.
FORMULA = re.compile(
    r"""
    \$\$(?P<display>(?:\\.|(?!\n[ \t]*\n)[^\\$`])+)\$\$
  | \$`(?P<quoted>[^`]+)`\$
  | (?<![\d$])\$(?![\s$])(?P<inline>(?:\\.|(?!\n[ \t]*\n)[^\\$`])+)(?<!\s)\$(?![\dA-Z])
    """,
    re.VERBOSE | re.DOTALL,
)


class LatexError(Exception):
    """`near` is the piece of the formula to blame, if one is."""

    def __init__(self, cause: str, near: str = "") -> None:
        super().__init__(cause)
        self.near = near


@functools.lru_cache(maxsize=8192)
def mathml(latex: str, *, display: bool) -> str:
    return converted(latex, display)
