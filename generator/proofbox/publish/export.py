"""A lesson as one HTML file, which runs from file:// with no network."""

from dataclasses import replace

from proofbox.course.model import Course, Page
from proofbox.publish.assets import lesson_assets
from proofbox.publish.attached import data_url, inlined
from proofbox.publish.bundles import build_bundles
from proofbox.publish.licences import shipped_licences
from proofbox.publish.markup import Templates, runs_python
from proofbox.runtime import build_runtime

# Every export has both of these, and the site's pages have only the first.
MARKS = (b'<meta name="generator" content="Proofbox">', b"<p>This file holds the whole lesson")


def single_file(course: Course) -> str:
    """The course's only page."""
    (page,) = course.pages
    runtime, bundles = build_runtime().offering(course.packages), build_bundles()
    assets = lesson_assets(runtime, bundles)
    carried = assets.files if runs_python(page) else {}
    return Templates(course, bundles, assets, single_file=True).render(
        "single-file",
        page=_with_its_files(page),
        previous=None,
        next=None,
        licences=shipped_licences(runtime, bundles),
        data_urls={name: data_url(path, name) for name, path in carried.items()},
    )


def is_export(content: bytes) -> bool:
    return all(mark in content for mark in MARKS)


def _with_its_files(page: Page) -> Page:
    tasks = tuple(
        replace(
            task,
            question_html=inlined(task.question_html, page.files),
            hint_html=inlined(task.hint_html, page.files),
            explanation_html=inlined(task.explanation_html, page.files),
        )
        for task in page.tasks
    )
    return replace(page, body_html=inlined(page.body_html, page.files), tasks=tasks)
