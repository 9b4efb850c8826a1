"""How long an author waits: `.venv/bin/python tests/benchmarks/commands.py`."""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from proofbox.check.browser.launch import chromium
from proofbox.plumbing.paths import SHIPPED_RESULTS
from shipped import SHIPPED

PROOFBOX = [sys.executable, str(Path(__file__).parents[2] / "build.py")]
RUNS = 5


def seconds(*words, cwd):
    start = time.perf_counter()
    subprocess.run([*PROOFBOX, *words], cwd=cwd, check=True, capture_output=True)
    return time.perf_counter() - start


def report(name, times):
    print(f"| {name} | {statistics.median(times):.2f} s |", flush=True)


def time_command(name, *words, cwd, runs=RUNS):
    seconds(*words, cwd=cwd)  # once set up
    report(name, [seconds(*words, cwd=cwd) for _ in range(runs)])


def time_courses(folder):
    made = 0
    for size in (5, 25, 50):
        for number in range(made, size):
            seconds("new", f"lesson{number}", cwd=folder)
        made = size
        time_command(f"`build`, {size} new lessons", "build", cwd=folder, runs=3)


def time_saves(folder):
    """From writing the file until the open page holds the new words."""
    lesson = shutil.copytree(SHIPPED / "freshness", folder / "lessons/freshness")
    shutil.copytree(SHIPPED_RESULTS, folder / "stored_results")
    command = [*PROOFBOX, "serve", "--port", "0"]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    try:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        with chromium() as browser:
            page = browser.new_page()
            page.goto(f"{address}freshness/")
            for name, file, mark in (("text", "lesson.md", "\n"), ("a box", "box.py.jinja", "# ")):
                times = [time_save(page, lesson / file, mark, f"{file}{n}") for n in range(RUNS)]
                report(f"A save under `serve`, to the updated page: {name}", times)
    finally:
        server.terminate()


def time_save(page, path, mark, word):
    page.wait_for_timeout(2000)
    start = time.perf_counter()
    with page.expect_navigation(wait_until="domcontentloaded") as reload, path.open("a") as file:
        file.write(f"{mark}{word}\n")
    elapsed = time.perf_counter() - start
    assert word in reload.value.text()
    return elapsed


def main():
    print("| Command | Median |\n|---|--:|")
    with tempfile.TemporaryDirectory() as root:
        shipped, course, served = (Path(root, name) for name in ("shipped", "course", "served"))
        for folder in (shipped, course, served):
            folder.mkdir()
        time_saves(served)
        time_command("`--help`", "--help", cwd=shipped)
        time_command("`build`, with its checks", "build", cwd=shipped)
        time_command("`check`", "check", cwd=shipped)
        time_command("`export freshness`", "export", "freshness", cwd=shipped)
        time_command("`check --browser`", "check", "--browser", cwd=shipped, runs=1)
        time_courses(course)


if __name__ == "__main__":
    main()
