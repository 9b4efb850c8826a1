"""Runs a job's code. The worker calls the public functions with one string, and gets bytes."""

import atexit
import io
import linecache
import sys
from types import ModuleType

SOURCE, PRELUDE, PROBE = "<your code>", "<the box>", "<the check>"
# Never `random`: a rewind would repeat its state, whereas each import seeds it afresh.
USUAL_MODULES = ("bisect", "collections", "datetime", "functools", "hashlib", "itertools", "math")
MESSAGE_LIMIT = 10_000
RECURSION_LIMIT = sys.getrecursionlimit()

memory_limit_mb = ""


class NoKeyboardError(BaseException):
    """Not an Exception, or a loop that asks until it gets a valid answer would never end."""


class NoKeyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        raise NoKeyboardError


class AsyncioWithoutSockets:
    """An event loop opens sockets so that threads can wake it. There are neither here."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "asyncio.unix_events":
            from asyncio.selector_events import BaseSelectorEventLoop

            for method in ("_make_self_pipe", "_close_self_pipe", "_write_to_self"):
                setattr(BaseSelectorEventLoop, method, lambda self: None)


def prepare(limit_mb: str) -> bytes:
    """Make the state that every job starts from."""
    global memory_limit_mb
    memory_limit_mb = limit_mb
    del sys.path[1:]  # with the stdlib's zip alone, a failed import touches no file
    sys.stdin = io.TextIOWrapper(io.BufferedReader(NoKeyboard(), buffer_size=1), encoding="utf-8")
    vars(sys)["__stdin__"] = sys.stdin
    sys.meta_path.insert(0, AsyncioWithoutSockets())
    sys.modules["__main__"] = ModuleType("__main__")
    for name in USUAL_MODULES:
        __import__(name)
    return b""


def run_prelude(code: str) -> bytes:
    return _run(code, PRELUDE)


def run_source(code: str) -> bytes:
    return _run(code, SOURCE)


def run_probe(code: str) -> bytes:
    return _run(code, PROBE)


def _run(code: str, name: str) -> bytes:
    """Nothing if the code ran well. Else the line at fault (0 if none), a newline, a message."""
    lines = io.StringIO(code, newline=None).readlines()
    namespace = vars(sys.modules["__main__"])  # a task gives the answer one of its own
    linecache.cache[name] = (len(code), None, lines, name)
    try:
        exec(compile(code, name, "exec", dont_inherit=True), namespace)
    except BaseException as error:
        # A check that was left half way has not passed.
        if isinstance(error, SystemExit) and error.code in (0, None) and name != PROBE:
            return b""
        _make_room(error, namespace)
        from _explain import explain  # type: ignore[import-not-found]

        line, message = explain(error, name)
        if len(message) > MESSAGE_LIMIT:
            message = f"{message[: MESSAGE_LIMIT // 2]}\n...\n{message[-MESSAGE_LIMIT // 2 :]}"
        return f"{line}\n{message}".encode(errors="backslashreplace")
    finally:
        _finish()
    return b""


def _make_room(error: BaseException, namespace: dict[str, object]) -> None:
    """Explaining an error takes stack and memory, which may be just what ran out."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    if isinstance(error, MemoryError):
        namespace.clear()
        step = error.__traceback__
        while step := step and step.tb_next:
            step.tb_frame.clear()


def _finish() -> None:
    """Do what Python does as a script ends."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.flush()
