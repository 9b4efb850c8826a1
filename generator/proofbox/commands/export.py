"""`proofbox export`."""

from argparse import Namespace
from pathlib import Path

from proofbox.engine.pipeline import Pipeline
from proofbox.engine.project import Project
from proofbox.errors import InputError, did_you_mean
from proofbox.files import write_if_changed
from proofbox.paths import shown
from proofbox.publish import single_file
from proofbox.wording import listed

EXPORT_MARK = b'<meta name="generator" content="Proofbox">'


def run(arguments: Namespace) -> int:
    pipeline = Pipeline(Project.of(arguments))
    units = {unit.lesson.slug: unit for unit in pipeline.project.course()}
    slug = arguments.lesson.replace("_", "-")
    if slug not in units:
        fix = did_you_mean(slug, units) or f" Choose from {listed(units)}."
        raise InputError(f"This course has no lesson named {arguments.lesson!r}.{fix}")
    target: Path = arguments.to or Path(f"{slug}.html")
    if target.exists() and not (target.is_file() and EXPORT_MARK in target.read_bytes()):
        raise InputError(f"{shown(target)} exists and is not an export. Name another with --to.")
    (page,) = pipeline.pages(pipeline.drafts([units[slug]]))
    write_if_changed(target, single_file(page))
    print(f"Wrote {shown(target)} ({target.stat().st_size / 1e6:.1f} MB). It needs no network.")
    return 0
