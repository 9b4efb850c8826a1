"""Running a box in CPython and in the site's Pyodide, with results of one shape."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from proofbox.check import tracer
from proofbox.runtime import Job, Outcome

SECONDS = 10


@dataclass(frozen=True)
class Ran:
    output: str = ""
    probed: str = ""
    failure: str = ""
    failed_at: int | None = None
    printed_by: tuple[int | None, ...] = ()  # for each line of output, the box's line

    def printer_of(self, output_line: int | None) -> int | None:
        known = output_line is not None and output_line < len(self.printed_by)
        return self.printed_by[output_line or 0] if known else None


def in_cpython(job: Job) -> Ran:
    done = _trace([job])
    if done.stderr.startswith("Timeout"):
        line = re.search(rf'"{tracer.BOX}", line (\d+)', done.stderr)
        return Ran(failure=_never_ended(), failed_at=int(line[1]) if line else None)
    if reports := _reports(done.stdout, 1):
        return reports[0]
    return Ran(failure=f"the box ended or bypassed the interpreter (status {done.returncode})")


def all_in_cpython(jobs: Sequence[Job]) -> list[Ran]:
    """Forking is quicker than starting anew. If a box kills its process, find out which."""
    reports = _reports(_trace(jobs).stdout, len(jobs)) if hasattr(os, "fork") else []
    return reports or [in_cpython(job) for job in jobs]


def from_pyodide(outcome: Outcome) -> Ran:
    if outcome.cut_at is not None:
        return Ran(failure=f"the page cuts output at {outcome.cut_at:,} characters; print less")
    if outcome.state == "stopped":
        return Ran(failure=_never_ended())
    if outcome.failure:
        return Ran(failure=_last_line(outcome.failure.message), failed_at=outcome.failure.line)
    if outcome.probe and outcome.probe.failure is not None:
        return Ran(failure=_last_line(outcome.probe.failure))
    return Ran(outcome.output, outcome.probe.output if outcome.probe else "")


def _trace(jobs: Sequence[Job]) -> subprocess.CompletedProcess[str]:
    request = [{"source": job.source, "probe": job.probe or "", "seconds": SECONDS} for job in jobs]
    command = [sys.executable, "-I", tracer.__file__]
    with tempfile.TemporaryDirectory() as empty:  # so that a box can lean on no file
        return subprocess.run(
            command, input=json.dumps(request), cwd=empty, capture_output=True, text=True
        )


def _reports(text: str, count: int) -> list[Ran]:
    """Nothing, unless the text is exactly that many reports."""
    lines = text.splitlines()
    whole = len(lines) == count and all(line.startswith('[{"output"') for line in lines)
    return [_ran(*json.loads(line)) for line in lines] if whole else []


def _ran(box: dict[str, Any], probe: dict[str, Any]) -> Ran:
    if failure := box["failure"] or probe["failure"]:
        return Ran(failure=failure["message"], failed_at=failure["line"])
    return Ran(box["output"], probe["output"], printed_by=tuple(box["printed_by"]))


def _last_line(message: str) -> str:
    return message.strip().rpartition("\n")[2] or "AssertionError"


def _never_ended() -> str:
    return f"the box had not ended after {SECONDS} seconds; look for an endless loop"
