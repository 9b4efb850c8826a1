"""Running pip, which takes wheels only, so that no package's code runs while it is fetched."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from proofbox.runtime.packages import browser

# pip has options for another Python's wheels, but tests markers against the Python that runs it.
WITH_MARKERS = """
import json, runpy, sys
from pip._vendor.packaging import markers
environment = {**markers.default_environment(), **json.loads(sys.argv.pop(1))}
markers.default_environment = environment.copy
runpy.run_module("pip", run_name="__main__", alter_sys=True)
"""
OPTIONS = ("--only-binary=:all:", "--disable-pip-version-check", "--no-input", "--retries=2")

NO_WHEEL = re.compile(
    r"(?m)No matching distribution found for (.+?)(?: \(from .*)?$|(\S+) is not a supp"
)


class PipError(Exception):
    """Its message is the cause and the fix."""


def download(folder: Path, *arguments: str | Path) -> list[Path]:
    """Fetch wheels for the browser into the folder."""
    markers = browser.markers()
    platforms = [f"--platform={platform}" for platform in browser.platforms()]
    target = (*platforms, f"--python-version={markers['python_full_version']}")
    _run(markers, "download", f"--dest={folder}", *target, *arguments)
    return sorted(folder.glob("*.whl"))


def install(folder: Path, requirements: Iterable[str | Path]) -> None:
    """Install for this Python, into the folder."""
    _run({}, "install", f"--target={folder}", *requirements)


def _run(markers: Mapping[str, str], *arguments: str | Path) -> None:
    command = [sys.executable, "-P", "-c", WITH_MARKERS, json.dumps(markers), *arguments, *OPTIONS]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise PipError(_cause(done.stderr, "the browser" if markers else "this Python"))


def _cause(errors: str, target: str) -> str:
    if "Retrying" in errors:
        return "pip could not reach its index. Check the connection, and run the command again."
    if "DO NOT MATCH THE HASHES" in errors:
        return "the index gave another file than the lock names. If you trust it, delete the lock."
    if missing := NO_WHEEL.search(errors):
        return (
            f"there is no wheel of {missing[1] or missing[2]} for {target}. Check its name and "
            "version, or do without it: a package must be pure Python, or be built for "
            f"{browser.platforms()[0]}."
        )
    said = re.findall(r"(?m)^ERROR: (.+?)\.?$", errors) or errors.strip().splitlines()[-1:]
    return f"pip says: {''.join(said[:1])}. Mend the list of packages."
