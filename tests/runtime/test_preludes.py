"""Jobs that build on the same code start from a copy of its heap, and cannot tell."""

import time

import pytest

from proofbox.runtime import Job

pytestmark = pytest.mark.parametrize("edition", ["light", "full"])


def outputs(run_on, edition, *jobs):
    outcomes = run_on(edition, *(Job(source, tuple(prelude)) for *prelude, source in jobs))
    return [each.failure.message if each.failure else each.output.strip() for each in outcomes]


def test_each_job_sees_its_own_preludes_and_nothing_else(run_on, edition):
    start, more, other, source = "seen = [1]", "seen.append(2)", "seen.append(3)", "seen += [0]"
    chains = [
        [start],
        [start],
        [start, more],
        [start, more],
        [start, other],
        [start],
        ["seen = []"],
    ]
    found = outputs(run_on, edition, *([*chain, f"{source}; print(*seen)"] for chain in chains))
    assert found == ["1 0", "1 0", "1 2 0", "1 2 0", "1 3 0", "1 0", "0"]


@pytest.mark.parametrize("reading", ["random.random()", "time.perf_counter_ns()", "os.urandom(9)"])
def test_chance_and_clocks_are_read_again(run_on, edition, reading):
    job = [f"import {reading.partition('.')[0]}; value = {reading}", "print(value)"]
    assert len(set(outputs(run_on, edition, job, job, job))) == 3


def test_a_prelude_that_fails_does_so_every_time(run_on, edition):
    job = ["x = 1", "x / 0", "print(x)"]
    assert all("ZeroDivisionError" in each for each in outputs(run_on, edition, job, job))


def test_a_slow_prelude_runs_once(run_on, edition):
    def seconds(jobs):
        started = time.perf_counter()
        job = [f"total = sum(n for n in range(10**6)) + {jobs}", "print(total % 100)"]
        assert outputs(run_on, edition, *[job] * jobs) == [str(jobs)] * jobs
        return time.perf_counter() - started

    assert seconds(1) * 10 > seconds(20)
