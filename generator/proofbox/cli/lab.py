"""`proofbox lab`."""

from argparse import Namespace

from proofbox import pipeline
from proofbox.cli.options import project_of, request_of
from proofbox.plumbing.paths import shown


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    request = request_of(arguments, seeds=arguments.seeds, dask=arguments.dask)
    reports = pipeline.lab(project, arguments.names, request)
    print(f"Stored the results in {shown(project.results)}. `build` makes the lessons from them.")
    print(*reports, sep="\n")
    return 0
