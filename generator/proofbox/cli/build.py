"""`proofbox build`."""

import shlex
from argparse import Namespace

from proofbox.cli.options import project_of
from proofbox.course.model import Box, Course, Needs
from proofbox.pipeline import Built, Pipeline
from proofbox.plumbing.paths import shown
from proofbox.runtime import build_runtime
from proofbox.runtime.packages import in_cpython
from proofbox.wording import counted, listed


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    report(Pipeline(project).build())
    out = shown(project.out)
    print(f"The site is in {out}. To view it at http://127.0.0.1:8000/, run")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(out)}")
    print("or use the `serve` command, which also rebuilds when you save.")
    return 0


def report(built: Built) -> None:
    report_checked(built.course)
    has_boxes = any(not box.is_snippet for page in built.course.pages for box in page.boxes)
    for path in built.rewritten:
        print(f"Wrote {shown(path)}")
    for path in built.removed:
        print(f"Removed {shown(path)}: its template is not in this course")
    if not built.rewritten and has_boxes:
        print("No box changed.")


def report_checked(course: Course, ending: str = ".") -> None:
    everything = [(page, box) for page in course.pages for box in page.boxes]
    boxes = [box for _, box in everything if not box.is_snippet]
    settings = counted(sum(len(box.variants) for box in boxes), "setting")
    parts = [f"{counted(len(boxes), 'box', 'boxes')} at {settings}"] if boxes else []
    if snippets := len(everything) - len(boxes):
        parts.append(counted(snippets, "snippet"))
    said = [f"{listed(parts)} in CPython and Pyodide"] if parts else []
    if tasks := sum(len(page.tasks) for page in course.pages):
        said.append(counted(tasks, "task"))
    print(f"Checked {', and '.join(said)}{ending}" if said else "There is no code to check.")
    if any(box.needs.packages for _, box in everything):
        for notice in in_cpython(course.packages).notices:
            print(notice)
    for page in course.pages:
        if heavy := [box for box in page.boxes if box.needs.full]:
            names, more = listed([box.name for box in heavy]), _download(heavy, course)
            print(f"{page.slug}: to run {names}, learners wait for {more}.")
        for name in (box.name for box in page.boxes if not box.is_snippet and not box.independent):
            print(
                f"{page.slug}: rebuild.py shares code with findings.py, so the site does not call "
                f"the check of {name} independent."
            )


def _download(boxes: list[Box], course: Course) -> str:
    names = Needs.of_all(box.needs for box in boxes).packages
    size = sum(file["size"] for file in build_runtime().manifest["full"].values())
    files = [*each.files for each in course.packages if each.name in names]
    size += sum(file.stat().st_size for file in files)
    return f"{listed(['the full edition of Python', *sorted(names)])}, {size / 1e6:.1f} MB"
