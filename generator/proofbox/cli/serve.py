"""`proofbox serve`."""

import sys
import traceback
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from proofbox.cli.build import report
from proofbox.cli.options import DEFAULT_SETTINGS, project_of
from proofbox.cli.preview import Preview
from proofbox.course.project import Project
from proofbox.course.settings import read_course_settings
from proofbox.pipeline import Pipeline
from proofbox.plumbing.errors import ProofboxError
from proofbox.plumbing.loopback import serving
from proofbox.plumbing.paths import SHIPPED_LESSONS, SITE


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    pipeline, preview = Pipeline(project), Preview(project.out)
    with serving(preview.handler, arguments.port) as address:
        for changed in _saves(project):
            try:
                _rebuild(pipeline, preview, changed)
            except (
                Exception,
                SystemExit,
            ) as error:  # whatever a half-finished edit causes, keep serving
                message = str(error) if isinstance(error, ProofboxError) else traceback.format_exc()
                print(message, file=sys.stderr)
                preview.show_failure(message)
            if not changed:
                print(f"Serving at {address} and watching for changes. Ctrl+C stops.")
            sys.stdout.flush()
    return 0


def _rebuild(pipeline: Pipeline, preview: Preview, changed: set[Path]) -> None:
    built = pipeline.build()
    if built.site_changed or not changed:
        report(built)
    preview.show_site(built.site_changed)


def _saves(project: Project) -> Iterator[set[Path]]:
    """The files of each save. An empty set comes first, and again when an input folder appears."""
    settings = _settings()
    while True:
        folders = _inputs(project)
        watch = watchfiles.watch(*folders, step=30, rust_timeout=100, yield_on_timeout=True)
        next(watch)  # watching begins here, so a save during the first build is not missed
        yield set()
        for changes in watch:
            if _inputs(project) != folders:
                break
            before, settings = settings, _settings()
            if changes or settings != before:
                yield {Path(path) for _, path in changes} or {DEFAULT_SETTINGS}


def _settings() -> object:
    """Read at each turn, since a watch on one file ends when an editor replaces the file."""
    try:
        return DEFAULT_SETTINGS.read_bytes(), read_course_settings(DEFAULT_SETTINGS)
    except (OSError, ProofboxError) as error:
        return str(error)


def _inputs(project: Project) -> list[Path]:
    site = [folder for folder in SITE.iterdir() if folder.name != "node_modules"]
    folders = [project.lessons, project.results, project.boxes, *SHIPPED_LESSONS, *sorted(site)]
    return [folder.absolute() for folder in folders if folder.is_dir()]
