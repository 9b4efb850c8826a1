"""Building the runtime's files once, into the cache."""

import functools
import json
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.runtime import bytecode
from proofbox.runtime.licences import licences
from proofbox.runtime.light import light_wasm
from proofbox.runtime.node import pyodide_file
from proofbox.runtime.packages import Package
from proofbox.runtime.scripts import GUEST, node_script, worker_script
from proofbox.runtime.stages import pack

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]  # by content-hashed name
    manifest: dict[str, Any]  # for createPython
    first: tuple[str, ...]  # the names that the first output needs
    licences: dict[str, str]
    jobs_script: Path

    def offering(self, packages: Sequence[Package]) -> "Runtime":
        """This runtime, for a page whose code may import these."""
        return replace(
            self,
            files=self.files | {each.file.name: each.file for each in packages},
            manifest=self.manifest
            | {"packages": [each.described(each.file.name) for each in packages]},
            licences=self.licences | {each.name: each.licence for each in packages},
        )


@functools.cache
def build_runtime() -> Runtime:
    sources = [
        *HERE.glob("*.py"),
        *GUEST.glob("*.py"),
        GUEST / "tour.txt",
        *(SITE / "runtime").rglob("*.ts"),
        SITE / "package-lock.json",
    ]
    folder = cached_folder("runtime", digest(*sorted(sources)), _build)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    return Runtime(
        files={path.name: path for path in sorted(folder.glob("*.bin"))},
        manifest=manifest,
        first=tuple(file["name"] for file in manifest["light"].values()),
        licences=licences(),
        jobs_script=folder / "jobs.mjs",
    )


def _build(folder: Path) -> None:
    wasm = pyodide_file("pyodide.asm.wasm").read_bytes()
    print("Preparing Python for the browser (first run only) ...", file=sys.stderr)
    stdlib = bytecode.stdlib()
    editions = {"light": {"wasm": light_wasm(stdlib)}, "full": {"wasm": wasm, "stdlib": stdlib}}
    manifest = {
        edition: {
            part: pack(f"{edition}-{part}", content, folder)
            for part, content in {**parts, "script": worker_script(edition)}.items()
        }
        for edition, parts in editions.items()
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    shutil.copy(node_script("jobs"), folder)
