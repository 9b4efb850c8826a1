import pytest

from proofbox.runtime import Job, run_jobs

TIMEOUT = 120  # generous, because no test that uses it waits for it


@pytest.fixture(scope="session")
def run_on():
    """Runs jobs, given as Job or as source, on the named edition and no other."""

    def run(edition, *jobs, timeout=TIMEOUT):
        jobs = [Job(job) if isinstance(job, str) else job for job in jobs]
        if edition == "full":
            switch, *outcomes = run_jobs([Job("import sqlite3"), *jobs], timeout)
            assert switch.needed_full
        else:
            outcomes = run_jobs(jobs, timeout)
        assert not [job for job, outcome in zip(jobs, outcomes, strict=True) if outcome.needed_full]
        return outcomes

    return run
