"""Runs a job's code. The worker calls the public functions with one string, and gets bytes."""

# mypy: disable-error-code="import-not-found"
import atexit
import builtins
import io
import linecache
import marshal
import sys
from _sitebuiltins import Quitter
from types import ModuleType

import _cell as cell
import _host as host

SOURCE, PRELUDE, PROBE = "<your code>", "<the box>", "<the check>"
# Never `random`: a rewind would repeat its state, whereas each import seeds it afresh.
USUAL_MODULES = ("collections", "datetime", "hashlib", "itertools", "math")
MESSAGE_LIMIT = 10_000
RECURSION_LIMIT = sys.getrecursionlimit()

memory_limit_mb = ""


class AsyncioWithoutSockets:
    """An event loop opens sockets so that threads can wake it. There are neither here."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "asyncio.unix_events":
            from asyncio.selector_events import BaseSelectorEventLoop

            for method in ("_make_self_pipe", "_close_self_pipe", "_write_to_self"):
                setattr(BaseSelectorEventLoop, method, lambda self: None)


class Help:
    def __repr__(self) -> str:
        return "Say what you want help with, as in help(len)."

    def __call__(self, *subjects: object) -> None:
        if subjects:
            __import__("_manual").show(*subjects)
        else:
            print(self)


def prepare(limit_mb: str) -> bytes:
    """Make the state that every job starts from."""
    global memory_limit_mb
    memory_limit_mb = limit_mb
    del sys.path[1:]  # with the stdlib's zip alone, a failed import touches no file
    sys.stdin = io.TextIOWrapper(
        io.BufferedReader(host.Keyboard(), buffer_size=1), encoding="utf-8"
    )
    vars(sys)["__stdin__"] = sys.stdin
    sys.meta_path.insert(0, AsyncioWithoutSockets())
    sys.meta_path.append(host.PackageFinder())
    cell.show_picture = host.show_picture
    vars(builtins).update(display=cell.display, help=Help())
    vars(builtins).update({name: Quitter(name, "Stop") for name in ("exit", "quit")})
    sys.modules["__main__"] = ModuleType("__main__")
    for name in USUAL_MODULES:
        __import__(name)
    return b""


def compile_source(code: str) -> bytes:
    cell.ready[code, SOURCE, False] = cell.parts_of(code, SOURCE, echo=False)
    return b""


def compile_cell(code: str) -> bytes:
    cell.ready[code, SOURCE, True] = cell.parts_of(code, SOURCE, echo=True)
    return b""


def bytecode_of(code: str) -> str:
    """What the build asks for, to put in a page."""
    return marshal.dumps(cell.parts_of(code, SOURCE, echo=False)).hex()


def load_source(bytecode_and_code: str) -> bytes:
    bytecode, _, code = bytecode_and_code.partition("\n")
    cell.ready[code, SOURCE, False] = marshal.loads(bytes.fromhex(bytecode))
    return b""


def run_prelude(code: str) -> bytes:
    return _run(code, PRELUDE)


def run_source(code: str) -> bytes:
    return _run(code, SOURCE)


def run_cell(code: str) -> bytes:
    return _run(code, SOURCE, echo=True)


def run_probe(code: str) -> bytes:
    return _run(code, PROBE)


def _run(code: str, name: str, echo: bool = False) -> bytes:
    """Nothing if the code ran well. Else the line at fault (0 if none), a newline, a message."""
    namespace = vars(sys.modules["__main__"])  # a task gives the answer one of its own
    try:
        error = _error_of(code, name, namespace, echo)
        # Code that failed to compile has done nothing yet, so a mended copy may take its place.
        if isinstance(error, SyntaxError) and error.filename == name == SOURCE:
            from _pasted import mended

            if (typed := mended(code)) != code:
                error = _error_of(typed, name, namespace, echo)
        # A check that was left half way has not passed.
        has_exited = isinstance(error, SystemExit) and error.code in (0, None) and name != PROBE
        return b"" if error is None or has_exited else _report(error, name, namespace)
    finally:
        _finish()


def _error_of(
    code: str, name: str, namespace: dict[str, object], echo: bool
) -> BaseException | None:
    linecache.cache[name] = (len(code), None, io.StringIO(code, newline=None).readlines(), name)
    try:
        cell.run(code, name, namespace, echo)
    except BaseException as error:
        return error
    return None


def _report(error: BaseException, name: str, namespace: dict[str, object]) -> bytes:
    _make_room(error, namespace)
    from _explain import explain

    line, message = explain(error, name)
    if len(message) > MESSAGE_LIMIT:
        message = f"{message[: MESSAGE_LIMIT // 2]}\n...\n{message[-MESSAGE_LIMIT // 2 :]}"
    return f"{line}\n{message}".encode(errors="backslashreplace")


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
