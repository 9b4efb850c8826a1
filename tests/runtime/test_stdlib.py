"""The whole standard library, against stock Pyodide and against pyodide-build's compiler."""

import gzip
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from proofbox.runtime import build_runtime
from proofbox.runtime.node import node_modules, program

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
WORK = (HERE / "stdlib_work.txt").read_text("utf-8").splitlines()
# `this` and the `__hello__` kin print as they are imported, and antigravity opens a browser.
IMPORT_ALL = """
import contextlib, importlib, io, sys
for name in sorted({*NAMES, *sys.builtin_module_names} - {"antigravity", "_pyodide_core"}):
    with contextlib.suppress(ImportError):
        with contextlib.redirect_stdout(io.StringIO()):
            importlib.import_module(name)
        print(name)
"""
SAME_CODE = """
import marshal, sys, zipfile
ours, theirs = map(zipfile.ZipFile, sys.argv[1:])
names = [name for name in theirs.namelist() if name.endswith(".pyc") and "pyodide/" not in name]
def code(archive, name): return marshal.loads(archive.read(name)[16:])
print(len(names), *[name for name in names if code(ours, name) != code(theirs, name)])
"""


def stock_stdlib():
    return node_modules() / "pyodide/python_stdlib.zip"


def run_on_stock(programs):
    command = [
        program("node"),
        HERE / "stock.mjs",
        stock_stdlib().with_name("pyodide.mjs").as_uri(),
    ]
    return json.loads(subprocess.check_output(command, input=json.dumps(programs).encode()))


def test_every_module_that_stock_pyodide_imports_imports_here(run_on):
    files = zipfile.ZipFile(stock_stdlib()).namelist()
    names = [
        file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for file in files
        if file.endswith(".py") and "pyodide/" not in file and "__main__" not in file
    ]
    code = f"NAMES = {names}{IMPORT_ALL}"
    (stock,), (ours,) = run_on_stock([code]), run_on("full", code)
    assert ours.failure is None
    assert len(stock.split()) > 500
    assert set(stock.split()) - set(ours.output.split()) == set()


def test_modules_do_the_same_work_as_in_stock_pyodide(run_on):
    ours = [outcome.failure or outcome.output for outcome in run_on("full", *WORK)]
    assert dict(zip(WORK, ours, strict=True)) == dict(zip(WORK, run_on_stock(WORK), strict=True))


def test_asyncio_runs_tasks_side_by_side(run_on):
    code = """import asyncio
async def say(text, delay):
    await asyncio.sleep(delay)
    print(text)
async def main():
    await asyncio.gather(say("late", 0.05), say("soon", 0))
asyncio.run(main())"""
    (outcome,) = run_on("full", code)
    assert (outcome.failure, outcome.output) == (None, "soon\nlate\n")


def test_bytecode_equals_what_pyodide_build_makes(tmp_path):
    if not (cli := os.environ.get("PROOFBOX_TEST_PYODIDE_CLI")):
        pytest.skip(
            "needs pyodide-build on Python 3.14: set PROOFBOX_TEST_PYODIDE_CLI to `pyodide`"
        )
    runtime = build_runtime()
    packed = runtime.files[runtime.manifest["full"]["stdlib"]["name"]]
    (tmp_path / "ours.zip").write_bytes(gzip.decompress(packed.read_bytes()))
    shutil.copy(stock_stdlib(), tmp_path / "theirs.zip")
    # It takes these settings from its host, overwrites its input, and must not see our build.py.
    settings = {**os.environ, "PYTHONOPTIMIZE": "2", "PYTHONNODEBUGRANGES": "1"}
    subprocess.run(
        [cli, "py-compile", "--silent", "theirs.zip"], cwd=tmp_path, env=settings, check=True
    )
    command = [Path(cli).with_name("python"), "-c", SAME_CODE, "ours.zip", "theirs.zip"]
    compared, *differing = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert int(compared) > 500
    assert differing == []
