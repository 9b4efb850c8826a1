"""Words an error for a learner: one plain sentence where that helps, else their own frames."""

import linecache
import sys
from types import TracebackType

import _harness as harness  # type: ignore[import-not-found]

CURLY_QUOTES = "“”„‘’‚"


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
    if isinstance(error, harness.NoKeyboardError):
        return "A box cannot ask for input, so edit the constants at the top and run it again."
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        if package not in sys.stdlib_module_names:
            return f"There is no {package} here: boxes have Python's standard library only."
        if package == error.name:
            return f"Python in the browser comes without the {package} module."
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


def _traceback(error: BaseException, file_name: str) -> str:
    import traceback  # slow to import, and the plain sentences do without it

    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    pending = [report]
    while pending:
        part = pending.pop()
        part.stack[:] = [frame for frame in part.stack if frame.filename == file_name]
        pending += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
    return "".join(report.format()).strip("\n")
