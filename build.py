"""Set up Proofbox's own environment in .venv, then hand over to its command line."""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = "installed-{}.{}-".format(*sys.version_info)  # another Python gets a new .venv
LINK_SOURCE = """
import pathlib, sys, sysconfig
pathlib.Path(sysconfig.get_path("purelib"), "proofbox.pth").write_text(sys.argv[1], "utf-8")
"""


def install(requirements: Path) -> None:
    """Install the pinned packages, unless this very list is already in place."""
    name = requirements.relative_to(ROOT).as_posix()
    stamp = ENVIRONMENT / (STAMP + name.replace("/", "-"))
    wanted = f"{ROOT}\n{requirements.read_text('utf-8')}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing {name} into .venv (first run only) ...", file=sys.stderr)
    if not (PYTHON.exists() and any(ENVIRONMENT.glob(f"{STAMP}*"))):
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-I", "-m", "pip", "install", "-qr", requirements], check=True)
    subprocess.run([PYTHON, "-I", "-c", LINK_SOURCE, ROOT / "generator"], check=True)
    stamp.write_text(wanted, "utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):
        print("Proofbox needs Python 3.15 or later. Run build.py with one.", file=sys.stderr)
        return 2
    testing = arguments[:1] == ["test"]
    try:
        install(ROOT / "requirements.txt")
        if testing:
            install(ROOT / "tests" / "requirements.txt")
    except subprocess.CalledProcessError:
        print("Setting up .venv failed; the cause is above. Mend it and rerun.", file=sys.stderr)
        return 2
    program = [str(ROOT / "tests" / "run.py")] if testing else ["-m", "proofbox"]
    command = [str(PYTHON), "-P", *program, *(arguments[1:] if testing else arguments)]
    if os.name != "nt":  # on Windows, exec returns to the shell while the program still runs
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
