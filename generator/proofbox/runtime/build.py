"""Building the runtime's files once, into the cache."""

import functools
import json
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.runtime import bytecode
from proofbox.runtime.licences import licences
from proofbox.runtime.light import light_edition
from proofbox.runtime.node import pyodide_file
from proofbox.runtime.packages import Package
from proofbox.runtime.scripts import GUEST, node_script, worker_script
from proofbox.runtime.stages import pack
from proofbox.runtime.tables import sealed_tables

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]  # by content-hashed name
    manifest: dict[str, Any]  # for createPython
    first: tuple[str, ...]  # the names that the first output needs
    everyday: str  # the name of what the light edition needs after that
    licences: dict[str, str]
    jobs_script: Path

    def offering(self, packages: Sequence[Package]) -> Runtime:
        """This runtime, for a page whose code may import these."""
        parts = [*each.described(lambda file: file.name) for each in packages]
        return replace(
            self,
            files=self.files | {file.name: file for each in packages for file in each.files},
            manifest=self.manifest | {"packages": parts},
            licences=self.licences | {each.name: each.licence for each in packages},
        )


@functools.cache
def build_runtime() -> Runtime:
    sources = [
        *HERE.glob("*.py"),
        *GUEST.glob("*.py"),
        *GUEST.glob("*.txt"),
        *(SITE / "runtime").rglob("*.ts"),
        SITE / "package-lock.json",
    ]
    folder = cached_folder("runtime", digest(*sorted(sources)), _build)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    return Runtime(
        files={path.name: path for path in sorted(folder.glob("*.bin"))},
        manifest=manifest,
        first=tuple(file["name"] for file in manifest["light"].values()),
        everyday=manifest["everyday"]["name"],
        licences=licences(),
        jobs_script=folder / "jobs.mjs",
    )


def _build(folder: Path) -> None:
    wasm = pyodide_file("pyodide.asm.wasm").read_bytes()
    print("Preparing Python for the browser (first run only) ...", file=sys.stderr)
    with ThreadPoolExecutor() as beside:
        beside.submit(sealed_tables)  # cached for the light edition
        stdlib = bytecode.stdlib()
    light, everyday = light_edition(stdlib)
    editions = {"light": {"wasm": light}, "full": {"wasm": wasm, "stdlib": stdlib}}
    manifest: dict[str, object] = {
        edition: {
            part: pack(f"{edition}-{part}", content, folder)
            for part, content in {**parts, "script": worker_script(edition)}.items()
        }
        for edition, parts in editions.items()
    }
    manifest["everyday"] = pack("everyday", everyday, folder)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    shutil.copy(node_script("jobs"), folder)
