"""`proofbox new`."""

from argparse import Namespace

from proofbox.engine.lesson import Lesson, require_name
from proofbox.engine.project import Project
from proofbox.engine.results import path_of
from proofbox.errors import InputError
from proofbox.files import write_together
from proofbox.paths import PACKAGE, shown

STARTER = PACKAGE / "starter"


def run(arguments: Namespace) -> int:
    project = Project.of(arguments)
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
