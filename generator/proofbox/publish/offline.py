"""The service worker that keeps a site for use offline. See site/page/service-worker.ts."""

import base64
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from proofbox.course.model import Course, Needs
from proofbox.plumbing.files import digest
from proofbox.publish.assets import Assets
from proofbox.publish.attached import attached_files, media_type
from proofbox.publish.bundles import Bundles
from proofbox.publish.markup import runs_python
from proofbox.publish.memo import Latest, version

SERVICE_WORKER = "proofbox-offline.js"
_hashes = Latest[str]()


def service_worker(
    course: Course, digests: Mapping[str, str], assets: Assets, bundles: Bundles
) -> bytes:
    """`digests` has each page's by its address."""
    attached = attached_files(course)
    pictures = {name: attached[name] for name in attached if media_type(name).startswith("image/")}
    ahead = _stored_ahead(course, assets)
    rest = assets.files.keys() - ahead if ahead else set()
    site = {
        "stamp": assets.stamp,
        "pages": [quote(address) for address in digests],
        "pictures": [quote(name) for name in pictures],
        "hashes": {f"assets/{name}": _integrity(path) for name, path in assets.files.items()},
        "first": [f"assets/{name}" for name in sorted(ahead & assets.first)],
        "later": [f"assets/{name}" for name in sorted(ahead - assets.first)],
        "rest": {f"assets/{name}": assets.files[name].stat().st_size for name in sorted(rest)},
    }
    # A browser installs the worker again only when its bytes change, so they follow the pages.
    state = digest(*digests.values(), *map(_integrity, pictures.values()))
    header = f"// {state}\nconst SITE = {json.dumps(site)};\n"
    return (header + bundles.text("service-worker.js")).encode()


def _stored_ahead(course: Course, assets: Assets) -> set[str]:
    """As much of Python and of the packages as the lessons need."""
    if not any(map(runs_python, course.pages)):
        return set()
    needs = Needs.of_all(page.needs for page in course.pages)
    if not needs.full:
        return set(assets.first)
    others = [each for each in course.packages if each.name not in needs.packages]
    return assets.files.keys() - {file.name for each in others for file in each.files}


def _integrity(path: Path) -> str:
    return _hashes.get(path, version(path), lambda: _hash(path))


def _hash(path: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"
