"""Running jobs under Node, on the files that the site ships. Mirrors site/runtime/protocol.ts."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from proofbox.runtime.build import build_runtime
from proofbox.runtime.packages import Package
from proofbox.runtime.process import job_process


@dataclass(frozen=True)
class Job:
    source: str
    prelude: tuple[str, ...] = ()  # each runs first, unheard, in the same namespace
    probe: str | None = None  # runs last in the same namespace, if nothing failed
    echo: bool = False  # show the value of the last expression of `source`
    offer: tuple[Package, ...] = ()  # what it may import
    bytecode: str | None = None  # of `source`, which then need not be compiled


@dataclass(frozen=True)
class Failure:
    message: str
    line: int | None = None


@dataclass(frozen=True)
class Probe:
    output: str
    failure: str | None = None
    line: int | None = None  # of `source`


@dataclass(frozen=True)
class Outcome:
    state: Literal["done", "error", "stopped"]
    output: str  # stdout and stderr, in order
    failure: Failure | None = None
    cut_at: int | None = None  # set when the job was stopped for printing too much
    probe: Probe | None = None
    needed_full: bool = False  # every job begins on the light edition, and this one had to leave it
    packages: tuple[str, ...] = ()  # the names of those that it had to fetch
    pictures: tuple[str, ...] = ()  # as data URLs

    @property
    def timed_out(self) -> bool:
        return self.state == "stopped" and self.cut_at is None


def start_ahead() -> None:
    """Let Pyodide start now, for jobs that are still to be made."""
    with job_process(build_runtime()):
        pass


def run_jobs(jobs: Iterable[Job], timeout: float, stop_at_timeout: bool = False) -> list[Outcome]:
    """All outcomes; or, with `stop_at_timeout`, those up to the first job that takes too long."""
    outcomes = []
    with closing(each_outcome(jobs, timeout)) as coming:
        for outcome in coming:
            outcomes.append(outcome)
            if stop_at_timeout and outcome.timed_out:
                break
    return outcomes


def each_outcome(jobs: Iterable[Job], timeout: float) -> Generator[Outcome]:
    """Run each job in a clean interpreter. One that takes over `timeout` seconds is stopped.

    Jobs run while later ones are still being made. Closing the generator abandons the rest.
    """
    with job_process(build_runtime()) as node:
        for job in jobs:
            node.send(_line(job, timeout))
            while node.has_answer():
                yield _outcome(node.answer())
        while node.unanswered:
            yield _outcome(node.answer())


def _line(job: Job, timeout: float) -> dict[str, object]:
    fields = {name: value for name, value in vars(job).items() if value is not None}
    offer = [*package.described(str) for package in fields.pop("offer")]
    return {"job": fields, "offer": offer, "timeoutMs": timeout * 1000}


def _outcome(fields: dict[str, Any]) -> Outcome:
    return Outcome(
        state=fields["state"],
        output=fields["output"],
        failure=Failure(**fields["failure"]) if "failure" in fields else None,
        cut_at=fields.get("cutAt"),
        probe=Probe(**fields["probe"]) if "probe" in fields else None,
        needed_full=fields["needs"]["full"],
        packages=tuple(dict.fromkeys(fields["needs"]["packages"])),
        pictures=tuple(fields["pictures"]),
    )
