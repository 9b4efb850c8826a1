"""Times a lesson's first live output beside stock Pyodide and PyScript's editor.

python tests/benchmarks/first_output.py [RACE ...] [--runs N] [--no-gzip]

It builds the lessons that it times. The peers come from site/node_modules (`npm ci` in site/).
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from first_output_pages import box_race, numpy_race, snippets_race
from first_output_server import Link, gzipped, hosting
from playwright.sync_api import sync_playwright

from proofbox.check.browser.launch import browser_on_path

sys.path.append(str(Path(__file__).parents[1]))
from site_support.engines import webkit

ROWS = {
    "cold": ("First output, cold, unthrottled", "{:,.0f} ms"),
    "slow": ("First output, cold, 10 Mbit/s", "{:,.0f} ms"),
    "megabytes": ("Bytes before first output", "{:.2f} MB"),
    "visit": ("Bytes of the whole visit", "{:.2f} MB"),
    "cached": ("First output, cached reload", "{:,.0f} ms"),
    "stop": ("Stop, then the next output", "{:,.0f} ms"),
    "rerun": ("Re-run after an edit", "{:,.1f} ms"),
    "hasty": ("The same with no pause before Run", "{:,.1f} ms"),
}
PAUSE_MS = 1500  # for the browser to finish what it does in the background
AFTER_AN_EDIT_MS = 500


def cold_figures(run, link):
    return {"cold": run["sinceNavigation"], "megabytes": link.megabytes_before(run["at"])}


class Timer:
    def __init__(self, playwright, race, compress):
        self.playwright, self.race, self.compress = playwright, race, compress
        for path in race.files.values():
            gzipped(path)  # now, not while a page waits for it

    def cold(self, contestant):
        link = Link(slow=False)
        with self.new_profile(contestant, link) as (page, address):
            return cold_figures(self.visit(page, address), link)

    def slow(self, contestant):
        with self.new_profile(contestant, Link(slow=True)) as (page, address):
            return {"slow": self.visit(page, address)["sinceNavigation"]}

    def whole_visit(self, contestant):
        link = Link(slow=False)
        with self.new_profile(contestant, link) as (page, address):
            cold = self.visit(page, address)
            page.evaluate("scrollTo(0, document.body.scrollHeight)")
            page.wait_for_timeout(2 * PAUSE_MS)
            visit = link.megabytes_before(time.time())
            # The browser caches compiled code only on a second visit, so the better of two counts.
            cached = min(self.visit(page, address)["sinceNavigation"] for _ in range(2))
            editor = page.locator(contestant.editor)
            figures = {
                row: statistics.median(
                    self.rerun(editor, f"{self.race.code}# {row} {n}\n", pause) for n in range(5)
                )
                for row, pause in (("rerun", AFTER_AN_EDIT_MS), ("hasty", 0))
            }
            figures["stop"] = self.stop_and_run(editor)
        return figures | cold_figures(cold, link) | {"cached": cached, "visit": visit}

    def in_webkit(self, contestant):
        """Selenium cannot add a script to a page, so the host does."""
        script = f"<script>{self.driver(contestant)}</script>".encode()
        page = f"/{contestant.path}index.html"
        with tempfile.TemporaryDirectory() as folder:
            driven = Path(folder, "index.html")
            driven.write_bytes(self.race.files[page].read_bytes().replace(b">", b">" + script, 1))
            files = self.race.files | {page: driven}
            with hosting(files, Link(slow=False), self.compress) as address, webkit() as browser:
                browser.execute_async_script(f"setTimeout(arguments[0], {PAUSE_MS})")
                browser.get(address + contestant.path)
                run = browser.execute_async_script("firstRun.then(arguments[0])")
        return {"cold": self.checked(run)["sinceNavigation"]}

    def driver(self, contestant):
        return contestant.driver(self.race.output.splitlines()[-1])

    @contextmanager
    def new_profile(self, contestant, link):
        """On disk, because a private window's cache is too small for the peers' files."""
        launch = self.playwright.chromium.launch_persistent_context
        with (
            hosting(self.race.files, link, self.compress) as address,
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
            launch(profile, executable_path=browser_on_path()) as browser,
        ):
            page = browser.pages[0]
            page.add_init_script(self.driver(contestant))
            page.wait_for_timeout(PAUSE_MS)
            yield page, address + contestant.path

    def visit(self, page, address):
        page.goto(address, wait_until="commit")
        run = self.checked(page.evaluate("firstRun"))
        page.wait_for_timeout(PAUSE_MS)
        return run

    def rerun(self, editor, code, pause=AFTER_AN_EDIT_MS):
        self.edit(editor, code, pause)
        return self.checked(editor.page.evaluate("timeRun({})"))["ms"]

    def stop_and_run(self, editor):
        self.edit(editor, "while True: pass")
        editor.page.evaluate("pressRun()")
        self.edit(editor, self.race.code)
        assert not editor.page.evaluate("hasLastLine()"), "the loop is not running"
        return self.checked(editor.page.evaluate("timeRun({ stop: true })"))["ms"]

    def edit(self, editor, code, pause=AFTER_AN_EDIT_MS):
        editor.press("ControlOrMeta+A")
        editor.page.keyboard.insert_text(code)
        editor.page.wait_for_timeout(pause)

    def checked(self, run):
        assert "".join(run["output"].split()) == "".join(self.race.output.split()), run["output"]
        return run


RACES = {
    "box": (box_race, [Timer.slow, Timer.whole_visit]),
    "numpy": (numpy_race, [Timer.cold, Timer.slow]),
    "snippets": (snippets_race, [Timer.cold]),
    "webkit": (box_race, [Timer.in_webkit]),
}


def measure(timer, steps, runs):
    measured = {contestant: [] for contestant in timer.race.contestants}
    for _ in range(runs):  # in turns, so that a busy moment hits all alike
        for contestant, figures in measured.items():
            figures.append({row: n for step in steps for row, n in step(timer, contestant).items()})
            rounded = {row: round(figure, 2) for row, figure in figures[-1].items()}
            print(contestant.name, rounded, file=sys.stderr)
    return measured


def table(name, measured):
    names = " | ".join(contestant.name for contestant in measured)
    yield f"| {name} | {names} | Against the faster other |"
    yield "|---" * (len(measured) + 2) + "|"
    for row, (title, unit) in ROWS.items():
        if all(row in runs[0] for runs in measured.values()):
            medians = [statistics.median(run[row] for run in runs) for runs in measured.values()]
            ratio = min(medians[1:]) / medians[0]
            yield f"| {title} | {' | '.join(map(unit.format, medians))} | {ratio:.2f}x |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("races", nargs="*", help=f"any of: {', '.join(RACES)}")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-gzip", action="store_true", help="a host that compresses nothing")
    options = parser.parse_args()
    print(f"Medians of {options.runs}, on {os.cpu_count()} cores.")
    for name in options.races or RACES:
        prepare, steps = RACES[name]
        with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
            timer = Timer(playwright, prepare(Path(folder)), compress=not options.no_gzip)
            print("", *table(name, measure(timer, steps, options.runs)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
