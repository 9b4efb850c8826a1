import json
from contextlib import ExitStack

import pytest

from site_support.host import files_in, first_files, hosting
from site_support.learner import PATIENCE_MILLISECONDS, Learner
from site_support.sample import site_of, tea_page, varied_page


@pytest.fixture(scope="session")
def tea_site():
    return site_of(tea_page())


@pytest.fixture(scope="session")
def varied_site():
    return site_of(varied_page())


@pytest.fixture
def host(tea_site):
    with hosting(tea_site) as started:
        yield started


@pytest.fixture
def slugs(host, built_site):
    """Makes the host serve the shipped lessons."""
    host.files = files_in(built_site)
    boxes = json.loads((built_site / "boxes.json").read_bytes())["boxes"]
    return list(dict.fromkeys(box["slug"] for box in boxes))


@pytest.fixture
def new_page(browser):
    """Opens a page in a new profile. An uncaught error in any of them fails the test."""
    errors = []

    def open_page(service_workers="block", **options):
        options.setdefault("permissions", ["clipboard-read", "clipboard-write"])
        context = browser.new_context(service_workers=service_workers, **options)
        stack.callback(context.close)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("weberror", lambda event: errors.append(event.error.message))
        return context.new_page()

    with ExitStack() as stack:
        yield open_page
    assert not errors


@pytest.fixture
def visit(host, new_page):
    """Opens the sample lesson, or another address, as a new learner."""

    def open_lesson(url=None, **options):
        page = new_page(**options)
        page.goto(url or f"{host.url}tea/")
        return Learner(page)

    return open_lesson


@pytest.fixture
def learner(visit):
    return visit()


@pytest.fixture
def deploy(host):
    """Publishes pages without Python, whose start is most of what a visit costs."""

    def publish(*pages, **others):
        python = first_files()
        files = site_of(*pages).items()
        host.files = {name: content for name, content in files if name not in python} | others
        host.headers = {"Cache-Control": "no-cache"}

    return publish


@pytest.fixture
def typist(deploy, visit):
    """A learner who edits and never runs."""
    deploy(tea_page())
    learner = visit()
    learner.wait_for_editor()
    return learner
