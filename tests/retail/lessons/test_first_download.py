import pytest

from command_line import ROOT
from proofbox.check.box import cases_of
from proofbox.check.tasks import task_jobs
from proofbox.render.boxes import generate
from proofbox.render.exercises import exercises_of
from proofbox.runtime import run_jobs
from shipped import unit


@pytest.mark.parametrize("name", ["freshness", "versioning", "leak_audit"])
def test_no_shipped_box_or_task_waits_for_the_second_download(name):
    draft = generate(unit(name), ROOT / "boxes")
    jobs = [case.job for case in cases_of(draft)]
    jobs += [job for each in exercises_of(draft.unit) for job in task_jobs(draft.source, each)]
    assert {outcome.needed_full for outcome in run_jobs(jobs, timeout=120)} == {False}
