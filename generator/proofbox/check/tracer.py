"""Runs each box in a process and a folder of its own, noting which line printed each line.

It is a script for `python -I`: jobs come in on standard input, and each gets a line of JSON.
"""

import faulthandler
import io
import json
import os
import sys
from types import FrameType

BOX = "<box>"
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
    line, step = None, error.__traceback__
    while step:
        line = step.tb_lineno if step.tb_frame.f_code.co_filename == BOX else line
        step = step.tb_next
    return {"message": f"{type(error).__name__}: {error}", "line": line}


def run(code: str, file: str, namespace: dict[str, object]) -> dict[str, object]:
    sys.stdout = sys.stderr = recorder = Recorder()
    failure = None
    try:
        exec(compile(code, file, "exec"), namespace)
    except BaseException as error:
        failure = failure_of(error)
    return {"output": recorder.getvalue(), "printed_by": recorder.printed_by, "failure": failure}


def report(job: dict[str, str], folder: str) -> None:
    os.mkdir(folder)  # noqa: PTH102 - pathlib takes longer to import than a box to run
    os.chdir(folder)
    faulthandler.dump_traceback_later(float(job["seconds"]), exit=True)  # works inside C calls too
    out, box = sys.stdout, type(sys)("__main__")
    sys.modules["tracer"], sys.modules["__main__"] = sys.modules["__main__"], box
    ran = run(job["source"], BOX, vars(box))
    print(json.dumps([ran, run(job["probe"], "<probe>", vars(box))]), file=out, flush=True)
    os._exit(0)


def main() -> None:
    *forked, last = json.load(sys.stdin)
    for number, job in enumerate(forked):
        if os.fork() == 0:
            report(job, str(number))
        if os.wait()[1]:
            return
    report(last, "last")


if __name__ == "__main__":
    main()
