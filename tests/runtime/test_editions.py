"""The two editions, held against each other on programs from outside the tour."""

import re
from dataclasses import replace

import pytest

from proofbox.runtime import Job, run_jobs
from runtime.programs import docstring_examples, random_calls

SAME_CHANCE = "import random; random.seed(0)"


def steady(outcome):
    return replace(outcome, output=re.sub(r"0x[0-9a-f]+", "0x", outcome.output))


@pytest.mark.parametrize(
    ("programs", "least"),
    [(docstring_examples, 50), (lambda: random_calls(200, seed=1), 150)],
    ids=["docstrings", "random calls"],
)
def test_what_stays_light_gives_what_the_full_edition_gives(run_on, programs, least):
    jobs = [Job(source, prelude=(SAME_CHANCE,) * ("random" in source)) for source in programs()]
    outcomes = zip(jobs, run_jobs(jobs, 20), strict=True)
    light = {job: steady(outcome) for job, outcome in outcomes if not outcome.needed_full}
    assert sum(outcome.state == "done" for outcome in light.values()) >= least
    assert light == dict(zip(light, map(steady, run_on("full", *light)), strict=True))
