"""LaTeX to the MathML that browsers draw. latex2mathml lets most mistakes pass, so we look."""

import html
import itertools
import re
import unicodedata
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from proofbox.render import inserted
from proofbox.render.markdown.latex_source import reworded
from proofbox.render.markdown.maths import LatexError

_FIRST_TERM = 0x100000  # each inserted value passes through as one private-use character
_TERM = re.compile(f"[{chr(_FIRST_TERM)}-\U0010fffd]")
_NUMBER = re.compile(r"[-−+]?[\d.,]+%?")
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2}
_LACKS_ARGUMENT = "a command, ^ or _ lacks its argument"
_CAUSES = {
    "ExtraLeftOrMissingRightError": r"each \left needs one \right",
    "MissingEndError": r"a \begin lacks its \end",
    "DoubleSubscriptsError": "it has two subscripts in a row, which need braces",
    "DoubleSuperscriptsError": "it has two superscripts in a row, which need braces",
    "InvalidAlignmentError": "a column may be aligned with l, c or r",
    "InvalidWidthError": "a width needs a unit, as in 1em",
    "LimitsMustFollowMathOperatorError": r"\limits must follow an operator",
}
_BEFORE_A_SIGN = set("=≈≠<>≤≥([{,×·⋅→∼")
_LIMITS = ("inf", "lim", "max", "min", "sup")
# Unicode has these letters outside its mathematical alphabets, under other names.
_OLDER_NAMES = {"FRAKTUR": "BLACK-LETTER"}


def converted(latex: str, display: bool) -> str:
    terms: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        terms.append(inserted.as_plain(found[1]))
        return chr(_FIRST_TERM + len(terms) - 1)

    latex = reworded(inserted.TERM.sub(set_aside, latex), display)
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception as error:  # it has no base class of its own, and raises Python's too
        raise LatexError(_CAUSES.get(type(error).__name__, _LACKS_ARGUMENT)) from None
    del math.attrib["xmlns"]
    for element in math.iter():
        _mend(element, terms)
    for before, sign in (*itertools.pairwise(row) for row in math.iter("mrow")):
        if sign.text in ("−", "+") and before.tag == "mo" and before.text in _BEFORE_A_SIGN:
            sign.set("form", "prefix")  # or "= -1" is spaced like a subtraction
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _mend(element: Element, terms: list[str]) -> None:
    text = element.text or ""
    if element.tag == "mtext":
        text = re.sub(r"\\([%$&#_{}])", r"\1", text)
    elif text.startswith("\\") and len(text) > 1:
        raise LatexError(f"the command {text} is not known", text)
    elif text == "&":
        raise LatexError(
            r"& belongs in an environment such as aligned; for the sign, write \&", "&"
        )
    if len(element) != _ARGUMENTS.get(element.tag, len(element)):
        raise LatexError(_LACKS_ARGUMENT)
    text = re.sub(r"&#x\w+;", lambda entity: html.unescape(entity[0]), text)
    if _TERM.search(text):
        text = _TERM.sub(lambda term: terms[ord(term[0]) - _FIRST_TERM], text)
        if element.tag == "mi":
            element.tag = "mn" if _NUMBER.fullmatch(text) else "mtext"
            text = text.replace("-", "−") if element.tag == "mn" else text
    if element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
        if element.get("movablelimits"):
            element.set("lspace", "0")
        elif text != "mod":
            element.tag = "mi"
            element.set("class", "function")  # for the space in "log p"
    if element.tag == "mo" and text in ("‖", "∥", "⟨", "⟩", "⌊", "⌋", "⌈", "⌉"):
        element.attrib.setdefault("stretchy", "false")  # only \left and \right make one grow
    if element.tag == "msub" and (element[0].get("movablelimits") or element[0].text in _LIMITS):
        element[0].set("movablelimits", "true")
        element.tag = "munder"  # under "max" on a line of its own, and beside it in a sentence
    if element.tag == "mi" and text in (":", ";", "±", "⟹", "⟸", "⟺", "⟶", "⩽", "⩾"):
        element.tag = "mo"
    if element.get("mathvariant", "normal") != "normal":
        variant = element.attrib.pop("mathvariant").upper().replace("-ITALIC", " ITALIC")
        text = "".join(_styled(char, variant) for char in text)
    element.text = text
    element.attrib.pop("href", None)


def _styled(char: str, variant: str) -> str:
    """Browsers ignore `mathvariant`: bold and script letters are characters of their own."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(char, ""))
    for full in (f"MATHEMATICAL {variant} {name}", f"{_OLDER_NAMES.get(variant, variant)} {name}"):
        try:
            return unicodedata.lookup(full)
        except KeyError:
            continue
    return char
