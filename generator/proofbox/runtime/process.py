"""A Node process that runs jobs. One is kept between batches, so that the next starts at once."""

import atexit
import json
import queue
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import PIPE
from typing import IO, Any, cast

from proofbox.runtime.build import Runtime
from proofbox.runtime.node import program
from proofbox.runtime.scripts import node_failure

# V8's optimiser pays for itself only in a long batch, so it starts 30 times later than usual.
# It goes on Node's command line: flags that are set once V8 runs may be ignored, or crash it.
LATE_OPTIMISER = "--wasm-tiering-budget=400000000"

_idle: list[JobProcess] = []


class JobProcess:
    """Speaks to site/runtime/node/jobs.ts, a line each way for each job."""

    def __init__(self, runtime: Runtime) -> None:
        self.script = runtime.jobs_script
        self.unanswered = 0
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        command = [program("node"), LATE_OPTIMISER, str(self.script), json.dumps(runtime.manifest)]
        self._node = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=self._errors)
        self._input = cast(IO[bytes], self._node.stdin)
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, job: object) -> None:
        self.unanswered += 1
        with suppress(OSError):  # Node has ended, and `answer` tells why
            self._input.write(f"{json.dumps(job)}\n".encode())
            self._input.flush()

    def has_answer(self) -> bool:
        return not self._answers.empty()

    def answer(self) -> Any:
        line = self._answers.get()
        if not line.endswith(b"\n"):
            status = self._node.wait()
            self._errors.seek(0)
            raise node_failure(status, self._errors.read())
        self.unanswered -= 1
        return json.loads(line)

    def is_free(self) -> bool:
        return not self.unanswered and self._node.poll() is None

    def close(self) -> None:
        self._node.kill()
        self._node.wait()
        self._errors.close()
        with suppress(OSError):
            self._input.close()

    def _listen(self) -> None:
        with cast(IO[bytes], self._node.stdout) as lines:
            for line in lines:
                self._answers.put(line)
        self._answers.put(b"")


@contextmanager
def job_process(runtime: Runtime) -> Iterator[JobProcess]:
    process = _kept(runtime) or JobProcess(runtime)
    try:
        yield process
    finally:
        if process.is_free() and not _idle:
            _idle.append(process)
        else:
            process.close()


def _kept(runtime: Runtime) -> JobProcess | None:
    with suppress(IndexError):  # threads may race for it
        process = _idle.pop()
        if process.is_free() and process.script == runtime.jobs_script:
            return process
        process.close()
    return None


@atexit.register
def _close_kept() -> None:
    while _idle:
        _idle.pop().close()
