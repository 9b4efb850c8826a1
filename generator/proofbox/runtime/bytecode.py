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
NOT_SHIPPED = {"__init__", "compile_zip", "import_zip", "read_tables", "tour"}
BRIDGE = ("pyodide/", "_pyodide/")  # Pyodide's way into JavaScript, which is never started
NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}  # learners are shown only their own frames
LEAN = {"PYTHONOPTIMIZE": "2", **NO_COLUMNS}  # and no docstrings or assertions


def stdlib() -> bytes:
    """The standard library's zip, with the modules in guest/ under names that begin with `_`."""
    stock = unzipped(pyodide_file("python_stdlib.zip").read_bytes())
    theirs = {name: content for name, content in stock.items() if not name.startswith(BRIDGE)}
    guests = [path for path in GUEST.glob("*.py") if path.stem not in NOT_SHIPPED]
    ours = {f"_{path.name}": path.read_bytes() for path in guests}
    return zipped(compiled(theirs, LEAN) | compiled(ours, LEAN))


def compiled(files: Mapping[str, bytes], environment: Mapping[str, str]) -> dict[str, bytes]:
    """The files, with bytecode in place of each source."""
    return unzipped(in_pyodide(COMPILER, files, environment))


def in_pyodide(guest: Path, files: Mapping[str, bytes], environment: Mapping[str, str]) -> bytes:
    """What a script in guest/ makes of a zip of the files."""
    content, script, settings = zipped(files), node_script("convert"), json.dumps(environment)
    pyodide = pyodide_file("pyodide.asm.wasm"), pyodide_file("python_stdlib.zip")

    def make() -> bytes:
        with TemporaryDirectory() as work:
            given, made = Path(work, "given.zip"), Path(work, "made")
            given.write_bytes(content)
            run_script(script, *pyodide, given, made, settings, stdin=guest.read_text("utf-8"))
            return made.read_bytes()

    return stage(guest.stem, make, content, script, settings, guest, *pyodide).read_bytes()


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
