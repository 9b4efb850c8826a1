"""`proofbox serve`."""

import sys
import traceback
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from proofbox.cli.build import report
from proofbox.cli.options import project_of
from proofbox.cli.preview import Preview
from proofbox.course.project import Project
from proofbox.course.settings import read_course_settings
from proofbox.pipeline import Pipeline
from proofbox.plumbing.errors import ProofboxError
from proofbox.plumbing.loopback import serving
from proofbox.plumbing.paths import SHIPPED_LESSONS, SITE


def run(arguments: Namespace) -> int:
    pipeline = Pipeline(project_of(arguments))
    preview = Preview(pipeline.project.out)
    with serving(preview.handler, arguments.port) as address:
        for count, project in enumerate(_saves(arguments)):
            pipeline.project = project
            _rebuild(pipeline, preview, is_first=count == 0)
            if count == 0:
                print(f"Serving at {address} and watching for changes. Ctrl+C stops.")
            sys.stdout.flush()
    return 0


def _rebuild(pipeline: Pipeline, preview: Preview, is_first: bool) -> None:
    try:
        built = pipeline.build()
    except Exception as error:  # whatever a half-finished edit causes, keep serving
        message = str(error) if isinstance(error, ProofboxError) else traceback.format_exc()
        print(message, file=sys.stderr)
        preview.show_failure(message)
    else:
        if built.site_changed or is_first or preview.failure:
            report(built)
        preview.show_site(built.site_changed)


def _saves(arguments: Namespace) -> Iterator[Project]:
    """The project at the start, and after each save. A save may add a folder or the settings."""
    while True:
        project = project_of(arguments)
        state = _state(project)
        watch = watchfiles.watch(
            *state[0],
            step=30,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        next(watch)  # watching begins here, so a save during the build is not missed
        yield project
        with suppress(RuntimeError):  # a watch breaks at a file whose name is not UTF-8
            for changes in watch:
                if _state(project_of(arguments)) != state:
                    break
                if changes:
                    yield project


def _state(project: Project) -> tuple[list[Path], object]:
    """The folders to watch, and the settings: a watch on a file ends when an editor replaces it."""
    site = [folder for folder in SITE.iterdir() if folder.name != "node_modules"]
    inputs = [project.lessons, project.results, project.boxes, *SHIPPED_LESSONS, *sorted(site)]
    folders = [folder.absolute() for folder in inputs if folder.is_dir()]
    path = project.settings
    try:
        return folders, path and (path.read_bytes(), read_course_settings(path))
    except (OSError, ProofboxError) as error:
        return folders, str(error)
