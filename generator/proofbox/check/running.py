"""Running jobs in CPython and in the site's Pyodide, with results of one shape."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from proofbox.check import tracer
from proofbox.course.model import NO_NEEDS, Needs
from proofbox.runtime import Job, Outcome, packages, run_jobs
from proofbox.runtime.scripts import GUEST

SECONDS = 10.0
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # as in the browser, and numpy starts sooner
GUEST_MODULES = {"_cell": str(GUEST / "cell.py"), "_judge": str(GUEST / "judge.py")}


@dataclass(frozen=True)
class Ran:
    output: str = ""
    probed: str = ""
    failure: str = ""
    failed_at: int | None = None
    raised: bool = False  # the failure is an exception of the source, not of the probe
    hung: bool = False
    printed_by: tuple[int | None, ...] = ()  # for each line of output, the box's line
    needs: Needs = NO_NEEDS
    shown_error: str = ""  # all that the page says of the failure

    @property
    def error_name(self) -> str:
        return self.failure.partition(":")[0]

    def raised_as(self, browser: Ran) -> bool:
        """For some errors the page has a plain sentence, of which only the line can be compared."""
        if 'File "' in browser.shown_error:
            return self.error_name in browser.shown_error
        line = None if self.error_name == "SystemExit" else self.failed_at  # an exit is given none
        return browser.failed_at == line

    def printer_of(self, output_line: int | None) -> int | None:
        known = output_line is not None and output_line < len(self.printed_by)
        return self.printed_by[output_line or 0] if known else None


def in_cpython(jobs: Sequence[Job], seconds: float | None = None) -> list[Ran]:
    """The runs up to the first that hangs or ends its process, which is the last."""
    runs: list[Ran] = []
    while len(runs) < len(jobs):  # forking, where there is any, is quicker than starting anew
        batch = jobs[len(runs) :] if hasattr(os, "fork") else [jobs[len(runs)]]
        done = _trace(batch, seconds or SECONDS)
        reports = re.findall(f"^{tracer.REPORT}(.*)$", done.stdout, re.MULTILINE)
        runs += [_ran(json.loads(report)) for report in reports]
        if len(reports) < len(batch):
            return [*runs, _lost(done.stderr)]
    return runs


def each_in_cpython(groups: Sequence[Sequence[Job]]) -> list[list[Ran]]:
    """`in_cpython` for each group, in as few processes as can be. After a hang, no more are run."""
    done: list[list[Ran]] = []
    while rest := groups[len(done) :]:
        runs = in_cpython([*group for group in rest])
        has_hung = any(ran.hung for ran in runs)
        for group in rest:
            done.append(runs[: len(group)])
            del runs[: len(group)]
            if not runs and not has_hung:
                break
    return done


def in_pyodide(jobs: Iterator[Job]) -> list[Ran]:
    """The runs up to the first that hangs, which is the last. All of the jobs are made."""
    outcomes = run_jobs(jobs, SECONDS, stop_at_timeout=True)
    list(jobs)
    return list(map(_from_outcome, outcomes))


def _from_outcome(outcome: Outcome) -> Ran:
    if outcome.cut_at is not None:
        return Ran(failure=f"the page cuts output at {outcome.cut_at:,} characters; print less")
    if outcome.state == "stopped":
        return Ran(failure=_never_ended(), hung=True)
    needs = Needs(outcome.needed_full, frozenset(outcome.packages))
    if failure := outcome.failure:
        ran = Ran(outcome.output, "", _last_line(failure.message), failure.line, needs=needs)
        return replace(ran, raised=True, shown_error=failure.message)
    if outcome.probe and outcome.probe.failure is not None:
        return Ran(failure=outcome.probe.failure, failed_at=outcome.probe.line)
    probed = outcome.probe.output if outcome.probe else ""
    return Ran(outcome.output, probed, needs=needs)


def _trace(jobs: Sequence[Job], seconds: float) -> subprocess.CompletedProcess[str]:
    listed = [vars(job) | {"offer": packages.in_cpython(job.offer).path} for job in jobs]
    request = {"jobs": listed, "seconds": seconds, "modules": GUEST_MODULES}
    command = [sys.executable, "-I", "-B", tracer.__file__]
    with tempfile.TemporaryDirectory() as empty:  # so that a box can lean on no file
        return subprocess.run(
            command,
            input=json.dumps(request),
            cwd=empty,
            env=os.environ | ONE_THREAD,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )


def _ran(steps: dict[str, Any]) -> Ran:
    source, probe = steps["source"], steps.get("probe", {"output": "", "failure": None})
    failure = source["failure"] or probe["failure"] or {"message": "", "line": None}
    return Ran(
        source["output"],
        probe["output"],
        failure["message"],
        failure["line"],
        raised=bool(source["failure"]),
        printed_by=tuple(source["printed_by"]),
    )


def _lost(stderr: str) -> Ran:
    if "Timeout (" not in stderr:
        return Ran(failure="the code ended the interpreter itself; let it reach its last line")
    line = re.search(rf'"{tracer.BOX}", line (\d+)', stderr)
    return Ran(failure=_never_ended(), failed_at=int(line[1]) if line else None, hung=True)


def _last_line(message: str) -> str:
    return message.strip().rpartition("\n")[2]


def _never_ended() -> str:
    return f"the code had not ended after {SECONDS:g} seconds; look for an endless loop"
