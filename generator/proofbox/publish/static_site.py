"""Every file of the static site."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from proofbox.course.model import Course, Page
from proofbox.plumbing.files import digest
from proofbox.publish.assets import Assets, hashed_name, lesson_assets
from proofbox.publish.bundles import Bundles, build_bundles
from proofbox.publish.licences import shipped_licences
from proofbox.publish.markup import Templates
from proofbox.runtime import build_runtime

BOXES_FORMAT = 1


def site_files(course: Course) -> dict[str, bytes | Path]:
    """Each file by its path within the site: its contents, or the file to copy."""
    pages, runtime, bundles = course.pages, build_runtime(), build_bundles()
    assets = lesson_assets(runtime, bundles)
    templates = Templates(course, bundles, assets, single_file=False)
    licences = shipped_licences(runtime, bundles)
    html = {
        "index.html": templates.render("index", root="./", pages=pages, first_files=runtime.first),
        "licences.html": templates.render("licences", root="./", pages=pages, licences=licences),
        **_lessons(pages, templates),
    }
    return {
        **{f"assets/{name}": path for name, path in assets.files.items()},
        **{name: text.encode() for name, text in html.items()},
        **_embedding(pages, templates, bundles, assets),
        "proofbox-offline.js": _service_worker(html, bundles, assets),
        "boxes.json": _json({"format": BOXES_FORMAT, "boxes": [_listing(page) for page in pages]}),
        ".nojekyll": b"",
    }


def _lessons(pages: Sequence[Page], templates: Templates) -> dict[str, str]:
    neighbours = zip([None, *pages], pages, [*pages[1:], None], strict=False)
    return {
        f"{page.slug}/index.html": templates.render(
            "lesson", root="../", page=page, previous=previous, next=following
        )
        for previous, page, following in neighbours
    }


def _embedding(
    pages: Sequence[Page], templates: Templates, bundles: Bundles, assets: Assets
) -> dict[str, bytes]:
    """Two small files with fixed names lead to the hashed ones. See site/page/embed.ts."""
    files = {"embed.js": bundles.text("embed.js").encode()}

    def add_asset(name: str, text: str) -> str:
        hashed = hashed_name(name, text.encode())
        files[f"assets/{hashed}"] = text.encode()
        return hashed

    script = add_asset("embedded.js", bundles.text("embedded.js"))
    # Not .html, which hosts and development servers feel free to rewrite.
    boxes = {
        page.slug: add_asset(f"{page.slug}.txt", templates.render("box", page=page))
        for page in pages
    }
    return files | {"embed.json": _json({**assets.spec, "script": script, "boxes": boxes})}


def _service_worker(html: Mapping[str, str], bundles: Bundles, assets: Assets) -> bytes:
    site = {
        "stamp": assets.stamp,
        "pages": [name.removesuffix("index.html") for name in html],
        "assets": {f"assets/{name}": _integrity(path) for name, path in assets.files.items()},
    }
    # A browser installs the worker again only when its bytes change, so they follow the pages.
    header = f"// {digest(*html.values())}\nconst SITE = {json.dumps(site)};\n"
    return (header + bundles.text("service-worker.js")).encode()


def _integrity(path: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"


def _listing(page: Page) -> dict[str, object]:
    """What `check --browser` needs to know about a box."""
    return {
        "slug": page.slug,
        "source": page.boxes[0].source,
        "parameters": [parameter.name for parameter in page.boxes[0].parameters],
        "variants": [vars(variant) for variant in page.boxes[0].variants],
    }


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()
