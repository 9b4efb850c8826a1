"""`proofbox new`."""

from argparse import Namespace

from proofbox.cli.options import project_of
from proofbox.course.lesson import Lesson, require_name
from proofbox.course.results import path_of
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import write_together
from proofbox.plumbing.paths import PACKAGE, shown

STARTER = PACKAGE / "course" / "starter"


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    require_name(arguments.name)
    lesson = Lesson(project.lessons / arguments.name)
    if any(lesson.slug == other.slug for other in project.known_lessons().values()):
        raise InputError(f"There is a lesson named {lesson.name} already. Choose another name.")
    files = {lesson.folder / path.name: path for path in sorted(STARTER.glob("*.*"))}
    files[path_of(lesson, project.results)] = files.pop(lesson.folder / "results.json")
    for path in files:
        if path.exists():
            raise InputError(f"{shown(path)} exists already. Move it, or choose another name.")
    for path in write_together(files):
        print(f"Wrote {shown(path)}")
    print("It works as it stands. Run the `serve` command, and make it yours while you watch.")
    return 0
