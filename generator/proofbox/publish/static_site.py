"""Every file of the static site."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from proofbox.course.model import Box, Course, Page
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.publish.assets import Assets, hashed_name, lesson_assets
from proofbox.publish.attached import attached_files, require_free_names
from proofbox.publish.bundles import Bundles, build_bundles
from proofbox.publish.licences import shipped_licences
from proofbox.publish.markup import Templates
from proofbox.publish.memo import Latest, version
from proofbox.publish.offline import SERVICE_WORKER, service_worker
from proofbox.runtime import build_runtime

BOXES_FORMAT = 1


class Neighbour(NamedTuple):
    slug: str
    title: str


@dataclass(frozen=True)
class Rendered:
    content: bytes
    digest: str


_templates = Latest[Templates]()
_rendered = Latest[Rendered]()


def site_files(course: Course) -> dict[str, bytes | Path]:
    """Each file by its path within the site: its contents, or the file to copy."""
    runtime, bundles = build_runtime().offering(course.packages), build_bundles()
    assets = lesson_assets(runtime, bundles)
    templates = _templates_of(course, bundles, assets)
    pages = {
        "": _render(templates, "index", root="./", pages=course.pages, first_files=runtime.first),
        "licences.html": _render(
            templates,
            "licences",
            root="./",
            credits=list(dict.fromkeys(page.credit for page in course.pages if page.credit)),
            licences=shipped_licences(runtime, bundles),
        ),
        **dict(_lessons(course.pages, templates)),
    }
    attached = attached_files(course)
    digests = {address: page.digest for address, page in pages.items()}
    listing = [_listing(page, box) for page in course.pages for box in page.boxes]
    files: dict[str, bytes | Path] = {
        **{f"assets/{name}": path for name, path in assets.files.items()},
        **{_file_at(address): page.content for address, page in pages.items()},
        **_embedding(course.pages, templates, bundles, assets),
        SERVICE_WORKER: service_worker(course, digests, assets, bundles),
        "boxes.json": _json({"format": BOXES_FORMAT, "boxes": listing}),
        ".nojekyll": b"",
    }
    require_free_names(attached, files)
    return files | attached


def _templates_of(course: Course, bundles: Bundles, assets: Assets) -> Templates:
    """The same object for as long as it would render a page in the same way."""
    frame = replace(course, pages=())
    sources = [version(path) for path in sorted((SITE / "templates").iterdir())]
    return _templates.get(
        "site",
        (frame, bundles, assets, sources),
        lambda: Templates(frame, bundles, assets, single_file=False),
    )


def _render(templates: Templates, name: str, slug: str = "", **context: object) -> Rendered:
    def render() -> Rendered:
        content = templates.render(name, **context).encode()
        return Rendered(content, digest(content))

    return _rendered.get((name, slug), (templates, context), render)


def _lessons(pages: Sequence[Page], templates: Templates) -> Iterator[tuple[str, Rendered]]:
    links = [None, *(Neighbour(page.slug, page.title) for page in pages), None]
    for previous, page, following in zip(links, pages, links[2:], strict=False):
        context = {"root": "../", "page": page, "previous": previous, "next": following}
        yield f"{page.slug}/", _render(templates, "lesson", page.slug, **context)


def _file_at(address: str) -> str:
    return address if address.endswith(".html") else f"{address}index.html"


def _embedding(
    pages: Sequence[Page], templates: Templates, bundles: Bundles, assets: Assets
) -> dict[str, bytes]:
    """Small files with fixed names lead to the hashed ones. See site/page/embed.ts."""
    files = {
        "embed.js": bundles.text("embed.js").encode(),
        "embed-address.js": b"export default import.meta.url;\n",
    }

    def add_markup(page: Page | None) -> str:
        slug = page.slug if page else ""
        markup = _render(templates, "embedded", slug, page=page)
        # Not .html, which hosts and development servers feel free to rewrite.
        name = f"{slug or 'code'}.{markup.digest}.txt"
        files[f"assets/{name}"] = markup.content
        return name

    def add_bundle(name: str) -> str:
        content = bundles.text(name).encode()
        hashed = hashed_name(name, content)
        files[f"assets/{hashed}"] = content
        return hashed

    catalogue = assets.spec | {
        "script": add_bundle("embedded.js"),
        "lessons": {page.slug: add_markup(page) for page in pages if page.boxes or page.tasks},
        "code": add_markup(None),
        "taskStyles": add_bundle("embedded-tasks.css"),
    }
    return files | {"embed.json": _json(catalogue)}


def _listing(page: Page, box: Box) -> dict[str, object]:
    """What `check --browser` needs to know about a box."""
    return {
        "slug": page.slug,
        "name": box.name,
        "raises": box.raises,
        "source": box.source,
        "parameters": [parameter.name for parameter in box.parameters],
        "variants": [vars(variant) for variant in box.variants],
    }


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()
