"""Times the freshness lesson's first live output beside stock Pyodide and PyScript's editor.

python tests/benchmarks/first_output.py [--runs N] [--no-gzip]

It builds the shipped lessons. The peers come from site/node_modules (`npm ci` in site/).
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from first_output_pages import PEERS, PROOFBOX, all_files
from first_output_server import Link, gzipped, hosting
from playwright.sync_api import sync_playwright

from proofbox.check.browser.launch import browser_on_path

ROWS = {
    "cold": ("First output, cold, unthrottled", "{:,.0f} ms"),
    "slow": ("First output, cold, 10 Mbit/s", "{:,.0f} ms"),
    "megabytes": ("Bytes before first output", "{:.2f} MB"),
    "cached": ("First output, cached reload", "{:,.0f} ms"),
    "stop": ("Stop, then the next output", "{:,.0f} ms"),
    "rerun": ("Re-run after an edit (clean interpreter in Proofbox only)", "{:,.1f} ms"),
}
PAUSE_MS = 1500  # for the browser to finish what it does in the background


class Race:
    def __init__(self, playwright, folder, compress):
        build = [sys.executable, "-P", "-m", "proofbox"]
        subprocess.run(build, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        box = folder / "boxes/freshness.py"
        self.box = box.read_text("utf-8")
        self.output = subprocess.check_output([sys.executable, "-Xutf8", box], encoding="utf-8")
        self.files = all_files(folder / "dist", self.box, folder / "peers")
        self.playwright, self.compress = playwright, compress
        for path in self.files.values():
            gzipped(path)  # now, not while a page waits for it

    def measure(self, contestant):
        with self.new_profile(contestant, Link(slow=True)) as (page, address):
            figures = {"slow": self.visit(page, address)["sinceNavigation"]}
        link = Link(slow=False)
        with self.new_profile(contestant, link) as (page, address):
            cold = self.visit(page, address)
            # The browser caches compiled code only on a second visit, so the better of two counts.
            cached = min(self.visit(page, address)["sinceNavigation"] for _ in range(2))
            editor = page.locator(contestant.editor)
            reruns = [self.rerun(editor, f"{self.box}# edit {number}\n") for number in range(5)]
            return figures | {
                "cold": cold["sinceNavigation"],
                "megabytes": link.bytes_before(cold["at"]) / 1e6,
                "cached": cached,
                "rerun": statistics.median(reruns),
                "stop": self.stop_and_run(editor),
            }

    @contextmanager
    def new_profile(self, contestant, link):
        """On disk, because a private window's cache is too small for the peers' files."""
        launch = self.playwright.chromium.launch_persistent_context
        with (
            hosting(self.files, link, self.compress) as address,
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
            launch(profile, executable_path=browser_on_path()) as browser,
        ):
            page = browser.pages[0]
            page.add_init_script(contestant.driver(self.output.splitlines()[-1]))
            page.wait_for_timeout(PAUSE_MS)
            yield page, address + contestant.path

    def visit(self, page, address):
        page.goto(address, wait_until="commit")
        run = self.checked(page.evaluate("firstRun"))
        page.wait_for_timeout(PAUSE_MS)
        return run

    def rerun(self, editor, code):
        self.edit(editor, code)
        return self.checked(editor.page.evaluate("timeRun({})"))["ms"]

    def stop_and_run(self, editor):
        self.edit(editor, "while True: pass")
        editor.page.evaluate("pressRun()")
        self.edit(editor, self.box)
        assert not editor.page.evaluate("hasLastLine()"), "the loop is not running"
        return self.checked(editor.page.evaluate("timeRun({ stop: true })"))["ms"]

    def edit(self, editor, code):
        editor.press("ControlOrMeta+A")
        editor.page.keyboard.insert_text(code)
        editor.page.wait_for_timeout(PAUSE_MS / 3)

    def checked(self, run):
        assert "".join(run["output"].split()) == "".join(self.output.split()), run["output"]
        return run


def table(measured):
    names = " | ".join(contestant.name for contestant in measured)
    yield f"| | {names} | Against the faster peer |"
    yield "|---" * (len(measured) + 2) + "|"
    for row, (title, unit) in ROWS.items():
        medians = {
            who: statistics.median(run[row] for run in runs) for who, runs in measured.items()
        }
        ratio = min(medians[peer] for peer in PEERS) / medians[PROOFBOX]
        yield f"| {title} | {' | '.join(map(unit.format, medians.values()))} | {ratio:.1f}x |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-gzip", action="store_true", help="a host that compresses nothing")
    options = parser.parse_args()
    measured = {contestant: [] for contestant in (PROOFBOX, *PEERS)}
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        race = Race(playwright, Path(folder), compress=not options.no_gzip)
        for _ in range(options.runs):  # in turns, so that a busy moment hits all alike
            for contestant, runs in measured.items():
                runs.append(race.measure(contestant))
                figures = {row: round(figure, 2) for row, figure in runs[-1].items()}
                print(contestant.name, figures, file=sys.stderr)
    print(f"Medians of {options.runs}, on {os.cpu_count()} cores.\n", *table(measured), sep="\n")


if __name__ == "__main__":
    main()
