"""Finding and starting Chromium."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserType, Error, sync_playwright

from proofbox.plumbing.errors import InputError

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
WINDOWLESS = "chromium-headless-shell"  # opens a page in two thirds of the time
CHANNELS = ("chrome", "msedge")  # Playwright knows where macOS and Windows keep these


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium(*arguments: str) -> Iterator[Browser]:
    """The first that starts: a browser on PATH, Playwright's own, or Chrome or Edge elsewhere."""
    with sync_playwright() as playwright:
        browser = _launch(playwright.chromium, arguments)
        try:
            yield browser
        finally:
            browser.close()


def _launch(engine: BrowserType, arguments: tuple[str, ...]) -> Browser:
    choices: list[dict[str, Any]] = [
        {"executable_path": shutil.which(WINDOWLESS) or browser_on_path()},
        {},
        *({"channel": channel} for channel in CHANNELS),
    ]
    causes = []
    for choice in choices:
        try:
            return engine.launch(args=arguments, **choice)
        except Error as error:
            causes.append(error.message.splitlines()[0])
    # Only this Python is sure to have Playwright: in a checkout it is the one in .venv.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    raise InputError(
        f"No browser could be started: {causes[0]}\n"
        f"Install Chrome, Chromium or Edge, or run: {python} -m playwright install chromium"
    )
