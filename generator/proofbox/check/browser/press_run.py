"""Presses Run at every setting of a site's boxes and snippets, editing as a learner would."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from playwright.sync_api import Error, Locator, Page

from proofbox.check.batch import require_none
from proofbox.check.browser.launch import chromium
from proofbox.course.model import MAIN_BOX
from proofbox.course.parameters import described, with_values
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.loopback import Files, serving
from proofbox.plumbing.paths import shown

INDEX = "boxes.json"
FORMAT = 1
PATIENCE_MILLISECONDS = 60_000
CONTROL_CODES = re.compile(r"[\r\b\x1b]")
EQUAL_MARK = ".mark:is([data-mark=checked], [data-mark=intended])"
# Watching from before the click means that the previous run's "done" cannot be mistaken for it.
WATCH_RUN = """box => {
    box.runEnded = new Promise(resolve => new MutationObserver(() => {
        if (["done", "error", "stopped"].includes(box.dataset.state)) resolve(box.dataset.state);
    }).observe(box, {attributeFilter: ["data-state"]}));
}"""
AWAIT_RUN = """(box, patience) => Promise.race([
    box.runEnded, new Promise(resolve => setTimeout(resolve, patience, "unfinished")),
])"""
PRINTED = """log => {
    const copy = log.cloneNode(true);
    copy.querySelector(".failure")?.remove();
    return copy.textContent;
}"""


def press_run_everywhere(site: str | Path) -> int:
    """Check a site by its address or its folder. Returns the number of settings."""
    if isinstance(site, str):
        if urlsplit(site).scheme not in ("http", "https"):
            raise InputError(f"{site!r} is no http(s) address. For a folder, use --out.")
        return _check(site.removesuffix("index.html").removesuffix("/") + "/")
    if not (site / INDEX).is_file():
        raise InputError(f"{shown(site)} holds no built site. Run `proofbox build` first.")
    with serving(functools.partial(Files, directory=str(site))) as address:
        return _check(address)


def _check(address: str) -> int:
    with chromium() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        boxes = _boxes(page, address)
        failures = [
            *_page_failures(page, urljoin(address, f"{quote(slug)}/"), group)
            for slug, group in itertools.groupby(boxes, lambda box: box["slug"])
        ]
    require_none(failures)
    return sum(len(box["variants"]) for box in boxes)


def _boxes(page: Page, address: str) -> list[dict[str, Any]]:
    url = urljoin(address, INDEX)
    try:
        index = page.request.get(url, fail_on_status_code=True).json()
        require_format(url, index, FORMAT, "Give the site's own address.")
        return [{"name": MAIN_BOX, "raises": False, **box} for box in index["boxes"]]
    except (Error, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"Cannot read {url}: {str(error).splitlines()[0]}. Give the site's own address."
        ) from None


def _page_failures(page: Page, url: str, boxes: Iterable[dict[str, Any]]) -> Iterator[str]:
    try:
        response = page.goto(url)
        if response and not response.ok:
            yield f"{url}: the host answered {response.status}"
            return
        for box in boxes:
            element = page.locator(f"proof-box[id='{box['name']}']")
            yield from _box_failures(element, url, box)
            element.locator('[data-action="reset"]').dispatch_event("click")  # for those after it
    except Error as error:
        yield f"{url}: {error.message.splitlines()[0]}"


def _box_failures(element: Locator, url: str, box: dict[str, Any]) -> Iterator[str]:
    for variant in box["variants"]:
        where = url if box["name"] == MAIN_BOX else f"{url}#{box['name']}"
        where += f" with {described(variant['values'])}" if variant["values"] else ""
        state = _run(element, with_values(box["source"], variant["values"]))
        ending = "error" if box["raises"] else "done"
        if state != ending or element.get_attribute("data-output") != "live":
            yield f"{where}: the run ended as {state!r}, with no complete live output"
            return
        if CONTROL_CODES.search(variant["output"]):  # the page shows their effect instead
            if not element.locator(EQUAL_MARK).count():
                yield f"{where}: the page says that its output is unlike the checked one"
            continue
        lines = element.get_by_role("log").evaluate(PRINTED).splitlines()
        pairs = itertools.zip_longest(lines, variant["output"].splitlines())
        if pair := next((pair for pair in pairs if pair[0] != pair[1]), None):
            yield f"{where}: the page shows {pair[0]!r}, the checked output has {pair[1]!r}"


def _run(element: Locator, source: str) -> str:
    element.get_by_role("textbox").first.focus()
    element.page.keyboard.press("ControlOrMeta+a")
    element.page.keyboard.insert_text(source)
    element.evaluate(WATCH_RUN)
    element.locator('[data-action="run"]').click()
    return str(element.evaluate(AWAIT_RUN, PATIENCE_MILLISECONDS))
