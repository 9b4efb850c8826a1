"""Running jobs under Node, on the files that the site ships. Mirrors site/runtime/protocol.ts."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from proofbox.runtime.build import build_runtime
from proofbox.runtime.scripts import run_script


@dataclass(frozen=True)
class Job:
    source: str
    prelude: tuple[str, ...] = ()  # each runs first, unheard, in the same namespace
    probe: str | None = None  # runs last in the same namespace, if nothing failed
    echo: bool = False  # show the value of the last expression of `source`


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
    needed_full: bool = False  # this job moved the batch from the light edition to the full one


def run_jobs(jobs: Iterable[Job], timeout: float) -> list[Outcome]:
    """Run each job in a clean interpreter. One that takes over `timeout` seconds is stopped."""
    runtime = build_runtime()
    settings = {
        "manifest": runtime.manifest,
        "paths": {name: str(path) for name, path in runtime.files.items()},
        "timeoutMs": timeout * 1000,
    }
    lines = (json.dumps({k: v for k, v in asdict(job).items() if v is not None}) for job in jobs)
    answer = run_script(runtime.jobs_script, json.dumps(settings), stdin=lines)
    return [_outcome(fields) for fields in json.loads(answer)]


def _outcome(fields: dict[str, Any]) -> Outcome:
    return Outcome(
        state=fields["state"],
        output=fields["output"],
        failure=Failure(**fields["failure"]) if "failure" in fields else None,
        cut_at=fields.get("cutAt"),
        probe=Probe(**fields["probe"]) if "probe" in fields else None,
        needed_full=fields["attempts"] > 1,
    )
