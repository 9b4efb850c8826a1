"""A lesson as one HTML file, which runs from file:// with no network."""

import base64
from pathlib import Path

from proofbox.course.model import Course
from proofbox.publish.assets import lesson_assets
from proofbox.publish.bundles import build_bundles
from proofbox.publish.licences import shipped_licences
from proofbox.publish.markup import Templates
from proofbox.runtime import build_runtime


def single_file(course: Course) -> str:
    """The course's only page."""
    (page,) = course.pages
    runtime, bundles = build_runtime(), build_bundles()
    assets = lesson_assets(runtime, bundles)
    return Templates(course, bundles, assets, single_file=True).render(
        "single-file",
        page=page,
        previous=None,
        next=None,
        licences=shipped_licences(runtime, bundles),
        data_urls={name: _data_url(name, path) for name, path in assets.files.items()},
    )


def _data_url(name: str, path: Path) -> str:
    kind = "text/javascript" if name.endswith(".js") else "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
