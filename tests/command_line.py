"""Running Proofbox as its users do."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROOFBOX = [sys.executable, "-P", "-m", "proofbox"]


def proofbox(*words, cwd, status=0):
    """All that the command printed, once it has ended with `status` and no traceback."""
    done = subprocess.run([*PROOFBOX, *map(str, words)], cwd=cwd, capture_output=True, text=True)
    said = done.stdout + done.stderr
    assert done.returncode == status, said
    assert "Traceback" not in said
    return said


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def line_of(path, text):
    lines = path.read_text("utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def snapshot(*folders):
    return {
        path: path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }
