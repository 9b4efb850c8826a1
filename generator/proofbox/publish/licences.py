"""The licence of each piece of software that a site ships."""

import functools

from proofbox.plumbing.paths import SITE
from proofbox.publish.bundles import Bundles
from proofbox.runtime import Runtime
from proofbox.runtime.node import node_modules


def shipped_licences(runtime: Runtime, bundles: Bundles) -> dict[str, str]:
    own = (SITE.parent / "LICENSE").read_text("utf-8")
    editor = {name: _package_licence(name) for name in bundles.packages()}
    return {"Proofbox": own, **runtime.licences, **editor}


@functools.cache
def _package_licence(name: str) -> str:
    return (node_modules() / name / "LICENSE").read_text("utf-8")
