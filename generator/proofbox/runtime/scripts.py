"""Bundling the runtime's TypeScript, and running the parts of it that are for Node."""

import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

from proofbox.runtime.node import esbuild, program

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


def run_script(script: Path, *arguments: str | Path, stdin: Iterable[str] = ()) -> str:
    """The script gets each line of `stdin` as soon as it is made, and must print only after."""
    command = [program("node"), script, *arguments]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as node:
        try:
            with suppress(BrokenPipeError):  # its exit status tells more
                for line in stdin:
                    print(line, file=node.stdin, flush=True)
            answer, _ = node.communicate()
        finally:
            node.kill()  # it has ended, unless making the input failed
    if node.returncode:
        raise subprocess.CalledProcessError(node.returncode, command)
    return answer
