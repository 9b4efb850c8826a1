"""Words an error for a learner: one plain sentence where that helps, else their own frames."""

# mypy: disable-error-code="import-not-found"
import _suggestions
import linecache
import sys
from types import TracebackType

import _harness as harness
import _host as host

CURLY_QUOTES = "“”„‘’‚"
INSTALLS = ("pip install", "pip3 install", "conda install")
SHORTEST_MISSPELLING = 4  # a shorter name is near to too many others


def explain(error: BaseException, step: str) -> tuple[int, str]:
    """The line of the learner's code at fault, or 0, and the message."""
    if isinstance(error, SystemExit):
        code = 0 if error.code is None else error.code
        return 0, f"The code exited with status {code}." if isinstance(code, int) else str(code)
    line = _line(error)
    if step == harness.PROBE and isinstance(error, AssertionError) and not line:
        return 0, str(error) or "The check did not pass."
    shown = harness.PRELUDE if step == harness.PRELUDE else harness.SOURCE
    return line, _sentence(error) or _traceback(error, shown) + _advice(error)


def _line(error: BaseException) -> int:
    if isinstance(error, SyntaxError) and error.filename == harness.SOURCE:
        return error.lineno or 0
    line = 0
    step: TracebackType | None = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == harness.SOURCE:
            line = step.tb_lineno or line
        step = step.tb_next
    return line


def _sentence(error: BaseException) -> str:
    if isinstance(error, host.NoInputError):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and error.name:
        return _about_module(error.name)
    if isinstance(error, SyntaxError) and error.filename == harness.SOURCE:
        return _about_syntax(error)
    if isinstance(error, NameError) and error.name == "__file__":
        return "As in a notebook, this code is not in a file, so there is no __file__."
    if type(error).__name__ == "ZoneInfoNotFoundError" and "tzdata" not in host.offered_modules():
        return (
            "There are no named time zones here: use an offset, as in timezone(timedelta(hours=1))."
        )
    return ""


def _about_module(name: str) -> str:
    package = name.partition(".")[0]
    known = [*sys.stdlib_module_names, *host.offered_modules()]
    if package in known:
        is_whole = name in sys.stdlib_module_names
        return f"Python in the browser comes without the {name} module." if is_whole else ""
    alike = sorted(other for other in known if other[0] == package[0].lower())  # numpy is no runpy
    near = _suggestions._generate_suggestions(alike, package)
    if near and len(package) >= SHORTEST_MISSPELLING:
        return f"There is no {package} here. Did you mean {near}?"
    return f"There is no {package} here: {_on_offer()}."


def _on_offer() -> str:
    public = sorted(name for name in host.offered_modules() if name[0] != "_" and "." not in name)
    *others, last = "boxes have Python's standard library", *public
    return f"{', '.join(others)} and {last}" if others else f"{last} only"


def _about_syntax(error: SyntaxError) -> str:
    line = linecache.getline(harness.SOURCE, error.lineno or 0).strip()
    if line.lstrip("!% ").startswith(INSTALLS):
        return f"Delete this line, as nothing is installed by hand here: {_on_offer()}."
    if line.startswith(("!", "%")) and line[1:2].isalpha():
        return "Delete this line: it is a command for a notebook, not Python."
    if line.startswith(">>>"):
        return "Delete the >>> at the start of this line: it is Python's prompt, not code."
    if str(error.msg).startswith("invalid non-printable character"):
        return "This line has an invisible character, as pasted text can: type it again by hand."
    if isinstance(error, IndentationError):
        indents = {text[0] for text in linecache.getlines(harness.SOURCE) if text.strip()}
        if isinstance(error, TabError) or {" ", "\t"} <= indents:
            return "Some lines are indented with tabs and others with spaces: use spaces for all."
    return ""


def _advice(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return f"\nA box may use at most {harness.memory_limit_mb} MB of memory."
    if isinstance(error, SyntaxError) and _is_about_curly_quotes(error):
        return "\nThis line has curly quotes, which word processors put in. Type \" or ' instead."
    return ""


def _is_about_curly_quotes(error: SyntaxError) -> bool:
    unterminated = str(error.msg).startswith("unterminated")
    text = linecache.getline(harness.SOURCE, error.lineno or 0) if unterminated else str(error.msg)
    return any(quote in text for quote in CURLY_QUOTES)


def _may_be_wide(character: str) -> bool:
    return "\u1100" <= character < "\u1160" or character >= "\u231a"


def _traceback(error: BaseException, file_name: str) -> str:
    import traceback  # slow to import, and the plain sentences do without it

    measure = vars(traceback)["_display_width"]
    # To place its carets under any text but ASCII, it would need the full edition's unicodedata.
    vars(traceback)["_display_width"] = lambda line, offset=None: measure(
        line if any(map(_may_be_wide, line)) else " " * len(line), offset
    )
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    pending = [report]
    while pending:
        part = pending.pop()
        part.stack[:] = [frame for frame in part.stack if frame.filename == file_name]
        pending += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
    return "".join(report.format()).strip("\n")
