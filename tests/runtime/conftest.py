from dataclasses import replace
from pathlib import Path

import pytest

from proofbox.runtime import Job, run_jobs
from proofbox.runtime.packages import offer_of

TIMEOUT = 120  # generous, because no test that uses it waits for it
NEEDS_FILES = "__import__('os').getcwd()"


@pytest.fixture(scope="session")
def packages():
    """Real ones, as course/proofbox.lock pins them."""
    folder = Path(__file__).with_name("course")
    return offer_of({folder / "proofbox.toml": ["numpy", "pygal", "tzdata"]}, folder).packages


@pytest.fixture(scope="session")
def run_on():
    """Runs jobs, given as Job or as source, on the named edition and no other."""

    def run(edition, *jobs, timeout=TIMEOUT):
        jobs = [Job(job) if isinstance(job, str) else job for job in jobs]
        is_full = edition == "full"
        if is_full:
            jobs = [replace(job, prelude=(NEEDS_FILES, *job.prelude)) for job in jobs]
        outcomes = run_jobs(jobs, timeout)
        pairs = zip(jobs, outcomes, strict=True)
        assert not [job.source for job, outcome in pairs if outcome.needed_full != is_full]
        return [replace(outcome, needed_full=False) for outcome in outcomes]

    return run
