"""How long an author waits.

python tests/benchmarks/commands.py [saves] [shipped] [courses] [snippets]
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from snippet_course import SNIPPETS, write_snippet_course

from proofbox.check.browser.launch import chromium
from proofbox.plumbing.paths import SHIPPED_LESSONS, SHIPPED_RESULTS

PROOFBOX = [sys.executable, str(Path(__file__).parents[2] / "build.py")]
RUNS = 5


def seconds(*words, cwd):
    start = time.perf_counter()
    subprocess.run([*PROOFBOX, *words], cwd=cwd, check=True, capture_output=True)
    return time.perf_counter() - start


def report(name, times):
    print(f"| {name} | {statistics.median(times):.2f} s |", flush=True)


def time_command(name, *words, cwd, runs=RUNS):
    if runs > 1:
        seconds(*words, cwd=cwd)  # once set up
    report(name, [seconds(*words, cwd=cwd) for _ in range(runs)])


def time_courses(folder):
    made = 0
    for size in (5, 25, 50):
        for number in range(made, size):
            seconds("new", f"lesson{number}", cwd=folder)
        made = size
        time_command(f"`build`, {size} new lessons", "build", cwd=folder, runs=3)


def time_snippet_courses(folder):
    for size in (5, 25, 50):
        write_snippet_course(folder, size)
        time_command(f"`build`, {size} lessons of {SNIPPETS} snippets", "build", cwd=folder, runs=1)
    snippet = "\n```python run\nprint('{}')\n```\n"
    saves = {"text, 50 lessons": ("lesson.md", "\n{}\n"), "a snippet": ("lesson.md", snippet)}
    time_saves(folder, "snippets25", saves)


def time_shipped_saves(folder):
    shutil.copytree(SHIPPED_LESSONS[0] / "freshness", folder / "lessons/freshness")
    shutil.copytree(SHIPPED_RESULTS, folder / "stored_results")
    saves = {"text": ("lesson.md", "\n{}\n"), "a box": ("box.py.jinja", "# {}\n")}
    time_saves(folder, "freshness", saves)


def time_saves(folder, lesson, saves):
    """From writing the file until the open page holds the new words."""
    command = [*PROOFBOX, "serve", "--port", "0"]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    try:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        with chromium() as browser:
            page = browser.new_page()
            page.goto(f"{address}{lesson}/")
            for name, (file, addition) in saves.items():
                path = folder / "lessons" / lesson / file
                times = [time_save(page, path, addition, uuid.uuid4().hex) for _ in range(RUNS)]
                report(f"A save under `serve`, to the updated page: {name}", times)
    finally:
        server.terminate()


def time_save(page, path, addition, word):
    page.wait_for_timeout(2000)
    start = time.perf_counter()
    with page.expect_navigation(wait_until="domcontentloaded") as reload, path.open("a") as file:
        file.write(addition.format(word))
    elapsed = time.perf_counter() - start
    assert word in reload.value.text()
    return elapsed


def time_shipped(folder):
    time_command("`--help`", "--help", cwd=folder)
    time_command("`build`, with its checks", "build", cwd=folder)
    time_command("`check`", "check", cwd=folder)
    time_command("`export freshness`", "export", "freshness", cwd=folder)
    time_command("`check --browser`", "check", "--browser", cwd=folder, runs=1)
    time_command("`check --mutants`", "check", "--mutants", cwd=folder, runs=1)


PARTS = {
    "saves": time_shipped_saves,
    "shipped": time_shipped,
    "courses": time_courses,
    "snippets": time_snippet_courses,
}


def main():
    print("| Command | Median |\n|---|--:|")
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder))


if __name__ == "__main__":
    main()
