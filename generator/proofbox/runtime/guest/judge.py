"""Judges a task's answer. It runs in the learner's Python, between the box and the check.

The answer, the solution and the check each get names of their own, which start as the box's.
"""

import copy
import io
import itertools
import math
import sys
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping, ValuesView
from types import FrameType, ModuleType

TYPE_CHECKING = False  # importing `typing` would take longer than most checks
if TYPE_CHECKING:
    from typing import Any

TOLERANCE = 1e-9
MOST_ITEMS = 100_000  # of a generator, which may have no end
SHOWN_ITEMS, SHOWN_WIDTH, SHOWN_CHARACTERS = 8, 60, 300
Names = dict[str, "Any"]

box: Names = {}
answer: Names = {}


def begin() -> None:
    """The box has run. What runs next is the answer."""
    global box, answer
    box = vars(sys.modules["__main__"])
    sys.modules["__main__"] = module = ModuleType("__main__")
    answer = vars(module)
    for name, value in box.items():
        is_data = isinstance(value, list | dict | set) and not name.startswith("__")
        answer[name] = _copied(value) if is_data else value


def check(code: str, asked_for: list[str]) -> None:
    """Run a hand-written check, which sees of the answer only the names that were asked for."""
    box.update({name: answer[name] for name in asked_for if name in answer})
    try:
        exec(compile(code, "<check>", "exec"), dict(box))
    except AssertionError:
        raise
    except Exception as error:
        if isinstance(error, NameError) and error.name in asked_for and not _is_answers(error):
            raise AssertionError(f"Your code does not define {error.name}.") from None
        _blame(error, "check")
        raise


def compare(name: str, solution: str, cases: str) -> None:
    """Hold the answer's function against the solution's. `cases` defines a generator `cases`."""
    theirs = answer.get(name)
    if not callable(theirs):
        raise AssertionError(f"Your code does not define a function named {name}.")
    right = _defined(solution, "solution", name)
    for arguments in _calls(_defined(cases, "cases", "cases")):
        try:
            wanted, _ = _call(right, arguments)
        except Exception as error:
            _blame(error, "solution", f" in {_call_text(name, arguments)}")
            raise
        try:
            found, printed = _call(theirs, arguments)
        except Exception as error:
            error.add_note(f"\nThe call was {_call_text(name, arguments)}")
            raise
        if not _same(found, wanted):
            print(printed, end="")
            raise AssertionError(_difference(_call_text(name, arguments), found, wanted, printed))


def _defined(code: str, part: str, name: str) -> Any:
    names = dict(box)
    try:
        exec(compile(code, f"<{part}>", "exec"), names)
    except Exception as error:
        _blame(error, part)
        raise
    return names[name]


def _calls(cases: Callable[[], Iterable[object]]) -> list[tuple[object, ...]]:
    try:
        return [case if type(case) is tuple else (case,) for case in cases()]
    except Exception as error:
        _blame(error, "cases")
        raise


def _call(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, str]:
    """What the function gives for copies of the arguments, and what it prints."""
    heard, sys.stdout = sys.stdout, (printed := io.StringIO())
    try:
        return _plain(function(*map(_copied, arguments))), printed.getvalue()
    finally:
        sys.stdout = heard


def _copied(value: object) -> object:
    """Like `deepcopy`, which is too slow for a table in each of a hundred calls."""
    if type(value) is list:
        return [_copied(item) for item in value]
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    try:
        if isinstance(value, tuple | str | int | float):
            hash(value)  # then nothing inside it can change
            return value
    except TypeError:
        pass
    try:
        return copy.deepcopy(value)
    except TypeError:  # such as a module
        return value


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):  # numpy's arrays and scalars
        return value.tolist()
    if isinstance(value, Iterator | KeysView | ValuesView | range):
        return list(itertools.islice(value, MOST_ITEMS))
    return value


def _same(found: Any, wanted: Any) -> bool:
    found, wanted = _plain(found), _plain(wanted)
    if isinstance(wanted, int | float) and hasattr(found, "__float__"):
        if isinstance(found, int) and isinstance(wanted, int):
            return found == wanted
        both_nan = math.isnan(found) and math.isnan(wanted)
        return both_nan or math.isclose(found, wanted, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    if isinstance(wanted, Mapping) and isinstance(found, Mapping):
        return found.keys() == wanted.keys() and all(_same(found[k], wanted[k]) for k in wanted)
    if isinstance(wanted, list | tuple) and isinstance(found, list | tuple):
        return len(found) == len(wanted) and all(map(_same, found, wanted, strict=True))
    if isinstance(wanted, set | frozenset) and isinstance(found, list | tuple):
        return len(found) == len(wanted) and all(item in found for item in wanted)
    return bool(found == wanted)


def _difference(call: str, found: object, wanted: object, printed: str) -> str:
    message = f"{call}\ngave {_shown(found)}\nbut should give {_shown(wanted)}"
    if found is None:
        habit = "prints its result. Return it instead." if printed else "needs to return a value."
        message += f"\nYour function {habit}"
    return message


def _call_text(name: str, arguments: tuple[object, ...]) -> str:
    constants = {
        id(value): key
        for key, value in box.items()
        if key.isupper() and not isinstance(value, str | int | float | None)
    }
    return _listed(f"{name}(", [constants.get(id(each)) or _shown(each) for each in arguments], ")")


def _shown(value: object) -> str:
    if type(value) is list:
        more = [f"... and {len(value) - SHOWN_ITEMS} more"] * (len(value) > SHOWN_ITEMS)
        short = repr(value) if len(value) <= SHOWN_WIDTH // 3 else ""
        if not 0 < len(short) <= SHOWN_WIDTH:
            return _listed("[", [*map(_shown, value[:SHOWN_ITEMS]), *more], "]")
    text = repr(value).replace("datetime.", "")
    return text if len(text) <= SHOWN_CHARACTERS else f"{text[:SHOWN_CHARACTERS]} ..."


def _listed(start: str, items: list[str], end: str) -> str:
    flat = start + ", ".join(items) + end
    if len(flat) <= SHOWN_WIDTH:
        return flat
    body = "".join(f"\n{item}," for item in items).replace("\n", "\n  ")
    return f"{start}{body}\n{end}"


def _frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    step = error.__traceback__
    while step:
        yield step.tb_frame, step.tb_lineno
        step = step.tb_next


def _is_answers(error: BaseException) -> bool:
    return any(frame.f_globals is answer for frame, _ in _frames(error))


def _blame(error: Exception, part: str, when: str = "") -> None:
    """Unless the answer raised it, say which line of the task did. check/tasks.py reads this."""
    if not _is_answers(error):
        lines = [at for frame, at in _frames(error) if frame.f_code.co_filename == f"<{part}>"]
        cause = f"{type(error).__name__}: {error}"
        raise AssertionError(f"Line {lines[-1] if lines else 1} of the {part} met {cause}{when}")
