"""Bundling the runtime's TypeScript, and running the parts of it that are for Node."""

import subprocess
from pathlib import Path

from proofbox.node import esbuild, program

GUEST = Path(__file__).with_name("guest")
# Emscripten's module then takes every host for a web worker. Under Node that makes it behave as it
# does in the browser, and keeps the machine's files and programs out of reach.
AS_WEB_WORKER = (
    "--define:globalThis.process=undefined",
    "--define:globalThis.WorkerGlobalScope=true",
    '--define:import.meta.url=""',
    "--external:node:*",
    "--external:ws",
    "--log-level=error",
)


def worker_script(name: str) -> bytes:
    return esbuild(f"runtime/worker/{name}.ts", "--target=es2022", *AS_WEB_WORKER).encode()


def node_script(name: str, folder: Path) -> Path:
    path = folder / f"{name}.mjs"
    # Node prints the whole line on which a script fails.
    options = ("--format=esm", "--line-limit=200", f"--outfile={path}")
    esbuild(f"runtime/node/{name}.ts", *options, *AS_WEB_WORKER)
    return path


def run_script(script: Path, *arguments: str | Path, stdin: str = "") -> str:
    command = [program("node"), script, *arguments]
    return subprocess.check_output(command, input=stdin, encoding="utf-8")
