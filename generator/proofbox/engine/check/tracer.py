"""Runs one box in a process of its own, and reports which line printed each line of output.

It is a script for `python -I`: a job comes in on standard input, and the report goes out as JSON.
"""

import faulthandler
import io
import json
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


def main() -> None:
    job, report = json.load(sys.stdin), sys.stdout
    faulthandler.dump_traceback_later(job["seconds"], exit=True)  # works inside C calls too
    box = type(sys)("__main__")
    sys.modules["tracer"], sys.modules["__main__"] = sys.modules["__main__"], box
    ran = run(job["source"], BOX, vars(box))
    json.dump([ran, run(job["probe"], "<probe>", vars(box))], report)


if __name__ == "__main__":
    main()
