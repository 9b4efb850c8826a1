"""Bundling the runtime's TypeScript, and running the parts of it that are for Node."""

import functools
import re
import subprocess
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.runtime.node import OLDEST_NODE, esbuild, program
from proofbox.runtime.stages import stage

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


@functools.cache
def node_script(name: str) -> Path:
    # Node prints the whole line on which a script fails.
    options = ("--format=esm", "--line-limit=200", *AS_WEB_WORKER)
    script = esbuild(f"runtime/node/{name}.ts", *options).encode()
    return stage(f"{name}.mjs", lambda: script, script)


def run_script(script: Path, *arguments: str | Path, stdin: str) -> None:
    command = [program("node"), script, *arguments]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True)
    if done.returncode:
        raise node_failure(done.returncode, done.stderr)


def node_failure(status: int, stderr: bytes) -> InputError:
    errors = re.findall(r"(?m)^\s*((?:FATAL ERROR|\w*Error)\b.*)", stderr.decode(errors="replace"))
    cause = (
        errors[0].strip() if errors else f"signal {-status}" if status < 0 else f"status {status}"
    )
    return InputError(
        f"Node stopped while it ran the site's Python ({cause}). Check that the machine has memory "
        f"to spare and a working Node {OLDEST_NODE} or later, and run the command again."
    )
