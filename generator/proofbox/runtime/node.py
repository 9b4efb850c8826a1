"""The pinned npm packages, installed once into the cache, and the programs among them."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE

OLDEST_NODE = 26


@functools.cache
def program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise InputError(f"{name} is not on PATH. Install Node {OLDEST_NODE} or later, with npm.")
    return path


@functools.cache
def node_modules() -> Path:
    return cached_folder("npm", digest(SITE / "package-lock.json"), _install) / "node_modules"


def pyodide_file(name: str) -> Path:
    return node_modules() / "pyodide" / name


def esbuild(*arguments: str | Path) -> str:
    """Bundle and minify from `site/` against the pinned packages. Returns what esbuild prints."""
    command = [_tool("esbuild"), "--bundle", "--minify", "--log-level=warning", *arguments]
    environment = {**os.environ, "NODE_PATH": str(node_modules())}
    return subprocess.check_output(command, cwd=SITE, env=environment, encoding="utf-8")


def _tool(name: str) -> str:
    return shutil.which(name, path=node_modules() / ".bin") or name


def _install(folder: Path) -> None:
    version = subprocess.check_output([program("node"), "--version"], text=True).strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        raise InputError(f"Node {version} is too old. Install Node {OLDEST_NODE} or later.")
    print("Installing Pyodide and the editor from npm (first run only) ...", file=sys.stderr)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(SITE / name, folder)
    command = [program("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f"{done.stderr}\nnpm could not install. Check the connection and rerun.")
