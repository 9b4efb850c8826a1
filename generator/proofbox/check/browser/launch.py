"""Finding and starting Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, sync_playwright

from proofbox.plumbing.errors import InputError

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser on PATH, else Playwright's own."""
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=browser_on_path())
        except Error as error:
            raise InputError(
                f"No browser could be started: {error.message.splitlines()[0]}\n"
                "Put Chromium or Chrome on PATH, or run: python -m playwright install chromium"
            ) from None
        try:
            yield browser
        finally:
            browser.close()
