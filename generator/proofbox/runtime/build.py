"""Building the runtime's files once, into the cache."""

import functools
import gzip
import json
import shutil
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from proofbox.files import cached_folder, digest
from proofbox.node import node_modules
from proofbox.paths import SITE
from proofbox.runtime.scripts import node_script, run_script, worker_script

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]  # by content-hashed name
    manifest: dict[str, Any]  # for createPython
    first: tuple[str, ...]  # the names that the first output needs
    licences: dict[str, str]
    jobs_script: Path


@functools.cache
def build_runtime() -> Runtime:
    sources = [*HERE.rglob("*.py"), *(SITE / "runtime").rglob("*.ts"), SITE / "package-lock.json"]
    folder = cached_folder("runtime", digest(*sorted(sources)), _build)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    return Runtime(
        files={path.name: path for path in sorted(folder.glob("*.bin"))},
        manifest=manifest,
        first=tuple(file["name"] for file in manifest["light"].values()),
        licences={"Pyodide": "MPL-2.0"},
        jobs_script=folder / "jobs.mjs",
    )


def _build(folder: Path) -> None:
    pyodide = node_modules() / "pyodide"
    print("Preparing Python for the browser (first run only) ...", file=sys.stderr)
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        sources = shutil.copy(pyodide / "python_stdlib.zip", work)
        with zipfile.ZipFile(sources, "a") as archive:
            archive.write(HERE / "guest/harness.py", "_harness.py")
            archive.write(HERE / "guest/explain.py", "_explain.py")
        wasm = pyodide / "pyodide.asm.wasm"
        compiler = (HERE / "guest/compile_stdlib.py").read_text("utf-8")
        run_script(node_script("stdlib", work), wasm, sources, work / "out.zip", stdin=compiler)
        full = {
            "script": worker_script("full"),
            "wasm": wasm.read_bytes(),
            "stdlib": (work / "out.zip").read_bytes(),
        }
    packed = {part: _pack(f"full-{part}", content, folder) for part, content in full.items()}
    (folder / "manifest.json").write_text(json.dumps({"light": packed, "full": packed}))
    node_script("jobs", folder)


def _pack(stem: str, content: bytes, folder: Path) -> dict[str, str | int]:
    packed = gzip.compress(content, mtime=0)
    name = f"python-{stem}.{digest(packed)}.bin"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed)}
