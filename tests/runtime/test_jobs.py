"""Batches of jobs under Node."""

import os
import signal

import pytest

from proofbox.plumbing.errors import InputError
from proofbox.runtime import Job, each_outcome, process, run_jobs

LOOP = Job("while True: pass")


def test_each_job_begins_on_the_light_edition():
    outcomes = run_jobs([Job("import tomllib"), Job("print(1)")] * 3, 120)
    assert [outcome.needed_full for outcome in outcomes] == [True, False] * 3


def test_light_jobs_go_on_beside_a_full_one_and_outcomes_keep_their_order():
    clock = "import time; print(time.time())"
    slow, quick = run_jobs([Job(f"import tomllib, time; time.sleep(2); {clock}"), Job(clock)], 120)
    assert (slow.needed_full, quick.needed_full) == (True, False)
    assert float(quick.output) < float(slow.output)


def test_a_batch_can_stop_at_its_first_timeout():
    jobs = [Job("while True: print(1)"), *[LOOP] * 500]
    outcomes = run_jobs(jobs, 1, stop_at_timeout=True)
    assert [outcome.timed_out for outcome in outcomes] == [False, True]


def test_an_abandoned_batch_leaves_nothing_for_the_next():
    coming = each_outcome([Job("print(1)"), LOOP], 120)
    assert next(coming).output == "1\n"
    coming.close()
    assert run_jobs([Job("print(2)")], 120)[0].output == "2\n"


def test_what_emscripten_logs_is_not_taken_for_an_outcome():
    jobs = [Job("print('a', file=open('/dev/tty', 'w'))"), Job("import tomllib; print(1)")]
    assert [outcome.output for outcome in run_jobs(jobs, 120)] == ["", "1\n"]


def test_node_is_kept_and_its_death_is_one_message():
    run_jobs([Job("")], 120)
    (kept,) = process._idle
    coming = each_outcome([Job(""), LOOP], 120)
    next(coming)
    os.kill(kept._node.pid, signal.SIGTERM)
    with pytest.raises(InputError, match=r"^Node stopped .*\(signal 15\).* again\.$"):
        next(coming)
    assert run_jobs([Job("print(1)")], 120)[0].output == "1\n"


def test_a_prelude_that_leaves_a_file_open_opens_it_for_each_job(run_on):
    job = Job("print(file.read(2)); file.close()", ("import sys; file = open(sys.path[0], 'rb')",))
    assert [outcome.output for outcome in run_on("full", job, job)] == ["b'PK'\n"] * 2
