"""The standard library as bytecode. Only Python 3.14 can make that, so Pyodide compiles it."""

import zipfile
from pathlib import Path

from proofbox.runtime.scripts import GUEST, node_script, run_script

OUR_MODULES = ("harness", "explain", "carry")
BRIDGE = ("pyodide/", "_pyodide/")  # Pyodide's way into JavaScript, which is never started


def bytecode_stdlib(pyodide: Path, work: Path) -> Path:
    sources, bytecode = work / "sources.zip", work / "bytecode.zip"
    with (
        zipfile.ZipFile(pyodide / "python_stdlib.zip") as stock,
        zipfile.ZipFile(sources, "w") as out,
    ):
        for name in dict.fromkeys(stock.namelist()):
            if not name.startswith(BRIDGE):
                out.writestr(name, stock.read(name))
        for name in OUR_MODULES:
            out.writestr(f"_{name}.py", (GUEST / f"{name}.py").read_bytes())
    compiler = (GUEST / "compile_stdlib.py").read_text("utf-8")
    wasm = pyodide / "pyodide.asm.wasm"
    run_script(node_script("stdlib", work), wasm, sources, bytecode, stdin=[compiler])
    return bytecode
