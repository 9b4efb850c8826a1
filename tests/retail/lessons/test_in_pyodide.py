"""The tasks judge as they should, and nothing but numpy waits for a second download."""

import tomllib
from pathlib import Path

import pytest

from proofbox.check.cases import cases_of
from proofbox.check.tasks import job_for
from proofbox.runtime import run_jobs
from shipped import NAMES, rendered, unit

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))


def each_answer(kind):
    return [(function, name) for function, kinds in ANSWERS.items() for name in kinds[kind]]


@pytest.fixture(scope="module")
def outcomes():
    jobs = {}
    for name in NAMES:
        lesson = rendered(unit(name))
        for draft in lesson.drafts.values():
            if "import numpy" not in draft.source:
                jobs |= {(name, draft.name, at): c.job() for at, c in enumerate(cases_of(draft))}
        for exercise in lesson.exercises:
            task = exercise.task
            header = task.starter.partition("\n")[0]
            function = header.removeprefix("def ").partition("(")[0]
            answers = {task.title: task.solution}
            for some in ANSWERS[function].values() if function else ():
                answers |= some
            for title, code in answers.items():
                answer = f"{header}\n    {code}" if code.startswith("return") else code
                jobs[function, title] = job_for(task, exercise.prelude, answer)
    return dict(zip(jobs, run_jobs(list(jobs.values()), timeout=120), strict=True))


def test_nothing_waits_for_the_second_download(outcomes):
    assert [key for key, outcome in outcomes.items() if outcome.needed_full] == []


@pytest.mark.parametrize("answer", each_answer("right"), ids=": ".join)
def test_an_odd_right_answer_passes(outcomes, answer):
    assert (outcomes[answer].failure, outcomes[answer].probe.failure) == (None, None)


@pytest.mark.parametrize("answer", each_answer("wrong"), ids=": ".join)
def test_a_subtly_wrong_answer_is_shown_the_call(outcomes, answer):
    assert outcomes[answer].failure is None
    told = outcomes[answer].probe.failure
    assert f"{answer[0]}(" in told
    assert "should give" in told or "The call was" in told
