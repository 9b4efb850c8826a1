"""The light edition: one WebAssembly module that holds a started Python and only what boxes use.

A function that is cut becomes a trap, which moves the job to the full edition, so a cut can cost
time but never change a result. Data cannot trap: see tables.py for which of it may go.
"""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.runtime import tables, wasm
from proofbox.runtime.bytecode import unzipped
from proofbox.runtime.node import pyodide_file
from proofbox.runtime.scripts import GUEST, node_script, run_script
from proofbox.runtime.stages import STAGES

# Functions lie in source order, so a short run of them between toured ones is their close kin.
# The small ones among those cost little and stay, to cover what the tour just missed.
LARGEST_KIN_BYTES = {3: 400, 40: 100}  # by the longest run
# Real code in many styles, to take the parser and the compiler where the tour's own does not.
COMPILED = ("asyncio/tasks.py", "dataclasses.py", "difflib.py", "statistics.py", "traceback.py")
# The worker's `Exports` interface, and what wasm.py knows the first function by.
EXPORTS = re.compile(
    r"memory|__indirect_function_table|__stack_(pointer|low|high)|malloc|sbrk|PyImport_ImportModule"
    r"|PyObject_(GetAttrString|CallOneArg)|PyUnicode_FromStringAndSize|PyBytes_(AsString|Size)"
    r"|Py_EMSCRIPTEN_SIGNAL_HANDLING|_PyRuntime|_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET|__wasm_call_ctors"
)


def light_edition(stdlib: bytes) -> tuple[bytes, bytes]:
    """Its module, and the bytecode of the everyday modules."""
    pyodide_wasm, script = pyodide_file("pyodide.asm.wasm"), node_script("record")
    code = Path(__file__), Path(wasm.__file__), script, *sorted(GUEST.glob("tour*"))
    key = digest(stdlib, pyodide_wasm, repr(tables.sealed_tables()), *code)

    def fill(folder: Path) -> None:
        with TemporaryDirectory() as name:
            _record(pyodide_wasm, stdlib, work := Path(name))
            marks, memory = (work / "marks").read_bytes(), bytearray((work / "memory").read_bytes())
            (folder / "wasm").write_bytes(_derive(pyodide_wasm, marks, memory))
            shutil.copy(work / "everyday", folder)

    folder = cached_folder(STAGES, key, fill)
    return (folder / "wasm").read_bytes(), (folder / "everyday").read_bytes()


def _derive(pyodide_wasm: Path, marks: bytes, memory: bytearray) -> bytes:
    module = wasm.Module(pyodide_wasm.read_bytes())
    _cut_functions(module.functions, marks)
    for place in tables.sealed_functions(module):
        module.functions[place] = wasm.TRAP
    _merge_traps(module)
    for table in tables.sealed_tables():
        memory[table.start : table.stop] = bytes(len(table))
    module.set_memory(bytes(memory))
    module.set_note("trampoline", _trampoline(pyodide_wasm.with_suffix(".mjs")))
    module.exports = {name: at for name, at in module.exports.items() if EXPORTS.fullmatch(name)}
    return module.binary()


def _cut_functions(functions: list[bytes], marks: bytes) -> None:
    for untoured in re.finditer(rb"\0+", marks[: len(functions)]):
        sizes = [size for run, size in LARGEST_KIN_BYTES.items() if len(untoured[0]) <= run]
        for index in range(*untoured.span()):
            if len(functions[index]) > max(sizes, default=0):
                functions[index] = wasm.TRAP


def _merge_traps(module: wasm.Module) -> None:
    """A table in which all traps are one packs smaller. A call with another signature traps too."""
    numbered = enumerate(module.functions, module.first_function)
    traps = {index for index, function in numbered if function == wasm.TRAP}
    # The trampoline takes this signature, and would turn one that it does not know into an error.
    module.redirect_pointers(traps, to=module.add_function(3, 1, wasm.UNREACHABLE))


def tour_jobs() -> list[str]:
    lines = (GUEST / "tour.txt").read_text("utf-8").splitlines()
    return [*lines, (GUEST / "tour_syntax.txt").read_text("utf-8")]


def _tour_script() -> str:
    stock = unzipped(pyodide_file("python_stdlib.zip").read_bytes())
    calls = [f"compile_as_a_cell({stock[name].decode()!r})" for name in COMPILED]
    return "\n".join([(GUEST / "tour.py").read_text("utf-8"), *calls])


def _trampoline(emscripten_script: Path) -> bytes:
    """The tiny module through which Pyodide calls C functions. Its script holds it in hex."""
    (digits,) = re.findall(rb'hexStringToUTF8Array\("(\w+)"', emscripten_script.read_bytes())
    return bytes.fromhex(digits.decode())


def _wipe_on_free(module: wasm.Module) -> None:
    """A block's old bytes would outlive it in the heap, and be downloaded for nothing."""
    free = module.exports["free"].index - module.first_function
    size = b"\x20\0" + wasm.call(module.exports["malloc_usable_size"].index)  # of local 0
    fill = b"\x20\0" + wasm.I32_CONST + b"\0" + size + wasm.MEMORY_FILL
    module.functions[free] = wasm.beginning_with(fill, module.functions[free])


def _record(pyodide_wasm: Path, stdlib: bytes, work: Path) -> None:
    """Take the tour. site/runtime/node/record.ts says what that leaves in `work`."""
    module = wasm.Module(pyodide_wasm.read_bytes())
    unused_stack = module.exports["__stack_low"].index
    module.functions = [wasm.marking(f, unused_stack, i) for i, f in enumerate(module.functions)]
    _wipe_on_free(module)
    (work / "marking.wasm").write_bytes(module.binary())
    tour = json.dumps({"script": _tour_script(), "jobs": tour_jobs()})
    (work / "stdlib.zip").write_bytes(stdlib)
    run_script(node_script("record"), work / "marking.wasm", work / "stdlib.zip", work, stdin=tour)
