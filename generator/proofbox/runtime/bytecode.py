"""Python's sources as bytecode. Only Python 3.14 can make that, so Pyodide compiles them."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from proofbox.runtime.node import pyodide_file
from proofbox.runtime.scripts import GUEST, node_script, run_script
from proofbox.runtime.stages import stage

COMPILER = GUEST / "compile_zip.py"
NOT_SHIPPED = {"__init__", "compile_zip", "read_tables", "tour"}
BRIDGE = ("pyodide/", "_pyodide/")  # Pyodide's way into JavaScript, which is never started
NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}  # learners are shown only their own frames
LEAN = {"PYTHONOPTIMIZE": "2", **NO_COLUMNS}  # and no docstrings or assertions


def stdlib() -> bytes:
    """The standard library's zip, with the modules in guest/ under names that begin with `_`."""
    stock = unzipped(pyodide_file("python_stdlib.zip").read_bytes())
    theirs = {name: content for name, content in stock.items() if not name.startswith(BRIDGE)}
    guests = [path for path in GUEST.glob("*.py") if path.stem not in NOT_SHIPPED]
    ours = {f"_{path.name}": path.read_bytes() for path in guests}
    return zipped(unzipped(compiled(theirs, LEAN)) | unzipped(compiled(ours, LEAN)))


def compiled(files: Mapping[str, bytes], environment: Mapping[str, str]) -> bytes:
    """A zip of the files, with bytecode in place of each source."""
    sources, script, settings = zipped(files), node_script("compile"), json.dumps(environment)
    pyodide = pyodide_file("pyodide.asm.wasm"), pyodide_file("python_stdlib.zip")

    def make() -> bytes:
        with TemporaryDirectory() as work:
            old, new = Path(work, "old.zip"), Path(work, "new.zip")
            old.write_bytes(sources)
            run_script(script, *pyodide, old, new, settings, stdin=COMPILER.read_text("utf-8"))
            return new.read_bytes()

    return stage("bytecode", make, sources, script, settings, COMPILER, *pyodide).read_bytes()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes on every machine, and uncompressed, since the whole is gzipped."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            archive.writestr(member, files[name])
    return buffer.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
