"""The large tables that the light edition does without, found by watching who reads them.

Each belongs to a C file that is *sealed*: every function of it becomes a trap. Its tables are
static, so no other code can name them, and with the file sealed no code is handed their address.
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from proofbox.runtime import loads, wasm
from proofbox.runtime.node import pyodide_file
from proofbox.runtime.scripts import GUEST, node_script, run_script
from proofbox.runtime.stages import stage

# Every way into those files. guest/read_tables.py uses each.
SEALED = re.compile(r"PyInit_(unicodedata|_codecs_(cn|hk|iso2022|jp|kr|tw))|iconv(_open|_close)?")
READER = GUEST / "read_tables.py"


def sealed_functions(module: wasm.Module) -> list[int]:
    """Their places in `module.functions`. A file's own functions follow the one that it exports."""
    names = {at.index: name for name, at in module.exports.items() if at.kind == wasm.FUNCTION}
    sealed, is_inside = [], False
    for place in range(len(module.functions)):
        if name := names.get(module.first_function + place):
            is_inside = bool(SEALED.fullmatch(name))
        sealed += [place] * is_inside
    return sealed


def sealed_tables() -> list[range]:
    pyodide = pyodide_file("pyodide.asm.wasm"), pyodide_file("python_stdlib.zip")
    script = node_script("tables")

    def find() -> bytes:
        module = wasm.Module(pyodide[0].read_bytes())
        loads.watch_loads(module, sealed_functions(module), _marking(module))
        with TemporaryDirectory() as work:
            watched, found = Path(work, "watched.wasm"), Path(work, "found.json")
            watched.write_bytes(module.binary())
            run_script(script, watched, pyodide[1], found, stdin=READER.read_text("utf-8"))
            return found.read_bytes()

    code = Path(__file__), Path(loads.__file__), script, READER
    return [
        range(*ends) for ends in json.loads(stage("tables", find, *pyodide, *code).read_bytes())
    ]


def _marking(module: wasm.Module) -> bytes:
    """Static data lies below the C stack, whose far end gets a mark for each byte that is read."""
    stack = wasm.GLOBAL_GET + wasm.unsigned(module.exports["__stack_low"].index)
    if_static = b"\x20\0" + stack + b"\x49\x04\x40"  # local.get 0, i32.lt_u, if
    fill = b"\x20\0" + stack + b"\x6a\x41\1\x20\1" + wasm.MEMORY_FILL  # address + stack, 1, size
    return if_static + fill + wasm.END
