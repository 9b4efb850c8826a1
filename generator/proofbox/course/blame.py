"""Running an author's code. However it fails, exits or hangs, they get its file and line."""

import os
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from proofbox.plumbing.errors import InputError, ProofboxError
from proofbox.plumbing.paths import shown

SECONDS = 30.0


class _Overdue(BaseException):
    """Not an Exception, so that the author's own `except Exception` lets it pass."""


@contextmanager
def blaming(folder: Path, *, timed: bool) -> Iterator[None]:
    try:
        with _time_limit() if timed else nullcontext(), _no_silent_exit():
            yield
    except ProofboxError:
        raise
    except (Exception, SystemExit, _Overdue) as error:
        places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [
            f"{shown(Path(file))}:{line}" for file, line in places if folder in Path(file).parents
        ]
        if not own and isinstance(error, Exception):
            raise
        raise InputError(f"{own[-1] if own else shown(folder)}: {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    if isinstance(error, _Overdue):
        return f"this had not ended after {SECONDS:g} seconds. Look for an endless loop."
    if isinstance(error, SystemExit):
        said = f" ({error.code})" if error.code else ""
        return f"this exits{said}, so the lesson cannot be checked. Return instead."
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


@contextmanager
def _time_limit() -> Iterator[None]:
    if not hasattr(signal, "SIGALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, _interrupt)
    outer = signal.setitimer(signal.ITIMER_REAL, SECONDS, 1)  # again and again, if it is caught
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *outer)
        signal.signal(signal.SIGALRM, handler)


def _interrupt(*_: object) -> None:
    raise _Overdue


@contextmanager
def _no_silent_exit() -> Iterator[None]:
    """`os._exit(0)` would end the command as a success. A forked worker still needs it."""
    end, process = os._exit, os.getpid()

    def leave(status: int) -> None:
        if os.getpid() == process:
            raise SystemExit(status)
        end(status)

    vars(os)["_exit"] = leave
    try:
        yield
    finally:
        vars(os)["_exit"] = end
