"""Running Proofbox as its users do."""

import io
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from proofbox.cli.main import parse, run_command

ROOT = Path(__file__).resolve().parent.parent
PROOFBOX = [sys.executable, "-P", "-m", "proofbox"]


def proofbox(*words, cwd, status=0):
    """All that the command printed, once it has ended with `status` and no traceback."""
    done = subprocess.run([*PROOFBOX, *map(str, words)], cwd=cwd, capture_output=True, text=True)
    said = done.stdout + done.stderr
    assert done.returncode == status, said
    assert "Traceback" not in said
    return said


def in_process(*words, cwd, status=0):
    """As `proofbox`, but with no wait for Python, numpy and Pyodide to start."""
    arguments = parse(list(map(str, words)))
    with chdir(cwd), redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        assert run_command(arguments) == status, said.getvalue()
    return said.getvalue()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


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
