"""The light edition: one WebAssembly module that holds a started Python and only what boxes use.

A function that is cut becomes a trap, which moves the job to the full edition, so a cut can cost
time but never change a result. Data cannot trap, so a table goes only with all of its readers.
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from proofbox.plumbing.files import digest
from proofbox.runtime import wasm
from proofbox.runtime.node import pyodide_file
from proofbox.runtime.scripts import GUEST, node_script, run_script
from proofbox.runtime.stages import stage

# The addresses below hold for this build of Pyodide alone. See "Upgrading" in docs/runtime.md.
PYODIDE_WASM_DIGEST = "5b15a9170576fe93"
DROPPED_DATA = {
    "the CJK codecs and unicodedata": range(804_000, 2_090_000),
    "frozen modules, which guest/carry.py puts out of reach": range(2_280_000, 2_712_000),
    "lzma, SQLite, bzip2 and zstd": range(2_716_000, 2_778_000),
    "the C library's crypt": range(2_804_000, 2_816_000),
    "the C library's iconv": range(2_824_000, 2_948_000),
    "the C++ library's float formatting": range(3_001_000, 3_132_000),
}
# These fall in those ranges but are no addresses: bit masks, multipliers and Unicode's limits.
PLAIN_NUMBERS = frozenset(
    {0xE2080, 0xFFC00, 0xFFF00, 0xFFFFF, 0x100000, 0x100B83, 0x10FFFF, 0x110000, 0x281520}
    | {999_999, 1_000_000, 1_000_003, 1_664_525}
)
# Functions lie in source order, so a short run of them between toured ones is their close kin.
# The small ones among those cost little and stay, to cover what the tour just missed.
LONGEST_KIN_RUN = 40
LARGEST_KIN_BYTES = 800
# The worker's `Exports` interface.
EXPORTS = re.compile(
    r"memory|__indirect_function_table|__stack_(pointer|low|high)|malloc|sbrk|PyImport_ImportModule"
    r"|PyObject_(GetAttrString|CallOneArg)|PyUnicode_FromStringAndSize|PyBytes_(AsString|Size)"
    r"|Py_EMSCRIPTEN_SIGNAL_HANDLING|_PyRuntime|_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET"
)


def light_wasm(stdlib: bytes) -> bytes:
    code = Path(__file__), Path(wasm.__file__), node_script("record")
    inputs = stdlib, pyodide_file("pyodide.asm.wasm"), GUEST / "tour.py", GUEST / "tour.txt", *code
    return stage("light.wasm", lambda: _derive(stdlib), *inputs).read_bytes()


def _derive(stdlib: bytes) -> bytes:
    pyodide_wasm = pyodide_file("pyodide.asm.wasm")
    if digest(pyodide_wasm) != PYODIDE_WASM_DIGEST:
        raise ValueError(f"DROPPED_DATA was not measured on this Pyodide ({digest(pyodide_wasm)}).")
    with TemporaryDirectory() as work:
        marks, memory = _record(pyodide_wasm, stdlib, Path(work))
    module = wasm.Module(pyodide_wasm.read_bytes())
    _cut_functions(module.functions, marks)
    for addresses in DROPPED_DATA.values():
        memory[addresses.start : addresses.stop] = bytes(len(addresses))
    module.set_memory(bytes(memory))
    module.set_note("trampoline", _trampoline(pyodide_wasm.with_suffix(".mjs")))
    module.exports = {name: at for name, at in module.exports.items() if EXPORTS.fullmatch(name)}
    return module.binary()


def _cut_functions(functions: list[bytes], marks: bytes) -> None:
    for untoured in re.finditer(rb"\0+", marks[: len(functions)]):
        for index in range(*untoured.span()):
            if len(untoured[0]) > LONGEST_KIN_RUN or len(functions[index]) > LARGEST_KIN_BYTES:
                functions[index] = wasm.TRAP
    functions[:] = [wasm.TRAP if _reads_dropped_data(body) else body for body in functions]


def _reads_dropped_data(function: bytes) -> bool:
    addresses = wasm.large_numbers(function) - PLAIN_NUMBERS
    return any(address in dropped for address in addresses for dropped in DROPPED_DATA.values())


def tour_lines() -> list[str]:
    return (GUEST / "tour.txt").read_text("utf-8").splitlines()


def _trampoline(emscripten_script: Path) -> bytes:
    """The tiny module through which Pyodide calls C functions. Its script holds it in hex."""
    (digits,) = re.findall(rb'hexStringToUTF8Array\("(\w+)"', emscripten_script.read_bytes())
    return bytes.fromhex(digits.decode())


def _record(pyodide_wasm: Path, stdlib: bytes, work: Path) -> tuple[bytes, bytearray]:
    """A byte for each function, set if the tour calls it; and the memory of a started Python."""
    module = wasm.Module(pyodide_wasm.read_bytes())
    unused_stack = module.exports["__stack_low"].index
    module.functions = [wasm.marking(f, unused_stack, i) for i, f in enumerate(module.functions)]
    (work / "marking.wasm").write_bytes(module.binary())
    tour = json.dumps({"script": (GUEST / "tour.py").read_text("utf-8"), "lines": tour_lines()})
    (work / "stdlib.zip").write_bytes(stdlib)
    run_script(node_script("record"), work / "marking.wasm", work / "stdlib.zip", work, stdin=tour)
    return (work / "marks").read_bytes(), bytearray((work / "memory").read_bytes())
