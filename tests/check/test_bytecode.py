"""A box's bytecode goes into its page only if nobody could tell it from the source."""

import pytest

from proofbox.check.bytecode import checked_bytecode
from proofbox.runtime import Job, run_jobs


def test_bytecode_runs_in_place_of_the_source_unless_it_is_damaged():
    job = Job("print(1)", bytecode=checked_bytecode("print(2)", "2\n"))
    damaged = Job(job.source, bytecode=job.bytecode[:40])
    outcomes = run_jobs([job, Job(job.source), damaged], 120)
    assert [each.output for each in outcomes] == ["2\n", "1\n", "1\n"]


def test_docstrings_assertions_and_tracebacks_are_kept():
    source = """\
import traceback
def f():
    "é"
    assert 1 + 1 == 3
try: f()
except AssertionError: print(f.__doc__, traceback.format_exc())
"""
    (plain,) = run_jobs([Job(source)], 120)
    assert "assert 1 + 1 == 3" in plain.output
    assert checked_bytecode(source, plain.output)


@pytest.mark.parametrize(
    "source",
    [
        "print(2)",
        "x = 1; print(int(x is 1))",
        "print(1); 1 / 0",
        "import tomllib; print(1)",
        f"x = {'a' * 60_000!r}; print(1)",
    ],
    ids=["other output", "a warning", "an error", "the full edition", "too large"],
)
def test_there_is_none_for(source):
    assert checked_bytecode(source, "1\n") is None
