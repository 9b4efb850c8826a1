"""A formula's LaTeX, checked and then reworded where latex2mathml would misread it."""

import re

from latex2mathml import commands

from proofbox.render.markdown.maths import LatexError

_GROUP = r"\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}"
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([a-zA-Z]+)(\*?)\}")
_STAND_INS = {"aligned": "align*", "gather": "matrix", "gathered": "matrix", "equation": "matrix"}
_REWORDINGS = {
    rf"\\label{_GROUP}|\\nonumber\b": "",
    r"\\(?:operatorname\*?\{arg(?:\\,| )?(max|min)\}|arg\s*\\(max|min)(?![a-zA-Z]))": r"\\arg\1\2 ",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}",
    r"\\operatorname\*?(?=\{[^}]*[^a-zA-Z }])": r"\\mathrm",
}


def reworded(latex: str, display: bool) -> str:
    _require_well_formed(latex)
    for pattern, wording in _REWORDINGS.items():
        latex = re.sub(pattern, wording, latex)
    latex = re.sub(rf"\\text{_GROUP}", _plain_words, latex)
    if display and r"\\" in latex and not re.search(r"\\(begin|substack)", latex):
        latex = rf"\begin{{gathered}}{{}}{latex}\end{{gathered}}"
    return _ENVIRONMENT.sub(_known_environment, latex)


def _require_well_formed(latex: str) -> None:
    if percent := re.search(r"\d ?%", latex):
        raise LatexError(r"% would hide the rest of its line, so write \%", percent[0])
    depth = 0
    for brace in re.findall(r"\\.|%.*|[{}]", latex):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        if depth < 0:
            raise LatexError("a } has no {")
    if depth:
        raise LatexError("a { is never closed")


def _plain_words(text: re.Match[str]) -> str:
    r"""In \text, braces only group, and what stands between dollars is maths again."""
    parts = re.split(r"(?<!\\)\$", text[1])
    parts[::2] = [r"\text{" + re.sub(r"(?<!\\)[{}]", "", words) + "}" for words in parts[::2]]
    return parts[0] if len(parts) == 1 else "{" + "".join(parts) + "}"


def _known_environment(found: re.Match[str]) -> str:
    edge, name, star = found.groups()
    known = _STAND_INS.get(name, name + star)
    if f"\\{known}" not in commands.MATRICES:
        raise LatexError(f"the environment {name} is not known", found[0])
    return f"\\{edge}{{{known}}}"
