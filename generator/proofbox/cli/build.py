"""`proofbox build`."""

import shlex
from argparse import Namespace
from collections.abc import Sequence

from proofbox.cli.options import project_of
from proofbox.pipeline import Built, Pipeline
from proofbox.plumbing.paths import shown
from proofbox.wording import counted


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    report(Pipeline(project).build())
    out = shown(project.out)
    print(f"The site is in {out}. To view it at http://127.0.0.1:8000/, run")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(out)}")
    print("or use the `serve` command, which also rebuilds when you save.")
    return 0


def report(built: Built) -> None:
    print(checked([len(box.variants) for page in built.pages for box in page.boxes]), end=", ")
    print(f"and {counted(sum(len(page.tasks) for page in built.pages), 'task')}.")
    for path in built.rewritten:
        print(f"Wrote {shown(path)}")
    for path in built.removed:
        print(f"Removed {shown(path)}: its lesson is not in this course")
    if not built.rewritten:
        print("No box changed.")


def checked(variants: Sequence[int]) -> str:
    boxes = counted(len(variants), "box", "boxes")
    return f"Checked {boxes} at {counted(sum(variants), 'setting')} in CPython and Pyodide"
