"""`proofbox check`."""

from argparse import Namespace

from proofbox.check.batch import check_boxes
from proofbox.check.stored import check_against_data
from proofbox.cli.build import checked
from proofbox.cli.options import project_of, request_of
from proofbox.course.project import Project
from proofbox.render.boxes import generate
from proofbox.render.exercises import exercises_of
from proofbox.wording import counted, listed


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    if not arguments.browser:  # a published site is checked alone: it may come from elsewhere
        _check_on_disk(project, arguments)
    if arguments.browser is not None:
        from proofbox.check.browser.press_run import press_run_everywhere

        variants = press_run_everywhere(arguments.browser or project.out)
        print(f"Pressed Run in the browser at {counted(variants, 'setting')}: all as checked.")
    return 0


def _check_on_disk(project: Project, arguments: Namespace) -> None:
    units = project.course()
    drafts = [generate(unit, project.boxes).as_on_disk() for unit in units]
    variants = check_boxes({draft: exercises_of(draft.unit) for draft in drafts})
    print(f"{checked([len(each) for each in variants.values()])}: all agree with their rebuilds.")
    if arguments.data is not None or arguments.full:
        request = request_of(arguments, full=arguments.full)
        names = [unit.lesson.name for unit in check_against_data(units, request, project.results)]
        depth = "every seed and interval" if request.full else "seed 0 of each arm"
        print(
            f"Rebuilt {listed(names)} from the raw data ({depth}): the stored results agree."
            if names
            else "No lesson here has a rebuild_lab.py, so nothing was held against the data."
        )
