"""Runs each job in a process and a folder of its own, noting which line printed each line.

It is a script for `python -I`: jobs come in on standard input, and each gets a line of JSON.
"""

import builtins
import faulthandler
import importlib.util
import io
import json
import os
import sys
from types import FrameType
lazy from typing import Any  # importing it takes longer than most jobs

BOX = "<box>"
REPORT = "\x1ereport "
MOST_CHARACTERS = 1_000_000


class Recorder(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.printed_by: list[int | None] = []

    def write(self, text: str) -> int:
        if self.tell() > MOST_CHARACTERS:
            raise OSError(f"the box prints more than {MOST_CHARACTERS:,} characters")
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != BOX:
            frame = frame.f_back
        self.printed_by += [frame.f_lineno if frame else None] * text.count("\n")
        return super().write(text)


def failure_of(error: BaseException) -> dict[str, object] | None:
    if isinstance(error, SystemExit) and not error.code:
        return None
    if isinstance(error, SyntaxError) and error.filename == BOX:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    line, step = None, error.__traceback__
    while step:
        line = step.tb_lineno if step.tb_frame.f_code.co_filename == BOX else line
        step = step.tb_next
    return {"message": f"{type(error).__name__}: {error}", "line": line}


def run(code: str, file: str, echo: bool = False) -> dict[str, object]:
    sys.stdout = sys.stderr = recorder = Recorder()
    failure = None
    try:
        sys.modules["_cell"].run(code, file, vars(sys.modules["__main__"]), echo)
    except BaseException as error:
        failure = failure_of(error)
    return {"output": recorder.getvalue(), "printed_by": recorder.printed_by, "failure": failure}


def report(job: dict[str, Any], seconds: float, folder: str) -> None:
    os.mkdir(folder)  # noqa: PTH102 - pathlib takes longer to import than a box to run
    os.chdir(folder)
    faulthandler.dump_traceback_later(seconds, exit=True)  # it works inside C calls too
    sys.path[:0] = job["offer"]
    out = sys.stdout
    sys.modules["tracer"], sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")
    steps = {}
    for code in job["prelude"]:
        run(code, "<prelude>")
    steps["source"] = run(job["source"], BOX, job["echo"])
    if job["probe"] and not steps["source"]["failure"]:
        steps["probe"] = run(job["probe"], "<probe>")
    print(f"\n{REPORT}{json.dumps(steps)}", file=out, flush=True)


def load(name: str, path: str) -> None:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


def main() -> None:
    """It ends early when a job takes its process with it."""
    request = json.load(sys.stdin)
    for name, path in request["modules"].items():
        load(name, path)
    vars(builtins)["display"] = sys.modules["_cell"].display
    *forked, last = request["jobs"]
    for number, job in enumerate(forked):
        reading, writing = os.pipe()
        if os.fork() == 0:
            report(job, request["seconds"], str(number))
            os.write(writing, b".")
            os._exit(0)
        os.close(writing)
        os.wait()
        if not os.read(reading, 1):
            return
        os.close(reading)
    report(last, request["seconds"], "last")
    os._exit(0)


if __name__ == "__main__":
    main()
