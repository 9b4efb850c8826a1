import re
import subprocess
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from command_line import PROOFBOX, edit, proofbox

PATIENCE = 60_000


@pytest.fixture
def address(author):
    command = [*PROOFBOX, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=author, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        finally:
            server.terminate()


def test_a_save_reloads_the_page_and_a_failed_check_shows_in_it(browser, author, address):
    lesson = author / "lessons/tides"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}tides/")
        failure = page.locator("#proofbox-failure")
        expect(failure).to_be_hidden()

        edit(lesson / "lesson.md", "## The question", "## A new heading")
        expect(page.get_by_role("heading", name="A new heading")).to_be_visible(timeout=PATIENCE)

        edit(lesson / "box.py.jinja", "max(smooth)", "min(smooth)")
        expect(failure).to_contain_text("the rebuild has 24.6", timeout=PATIENCE)

        edit(lesson / "rebuild.py", "smooth.max()", "smooth.min()")
        expect(page.locator("#proofbox-failure[hidden]")).to_be_attached(timeout=PATIENCE)
        page.locator('proof-box [data-action="run"]').click()
        expect(page.get_by_role("log")).to_contain_text("14.4 over 3 days", timeout=PATIENCE)


def test_it_answers_only_to_this_machines_names(address):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(urllib.request.Request(address, headers={"Host": "shop.example"}))


def test_a_port_in_use_is_explained(author, address):
    port = address.strip("/").rpartition(":")[2]
    assert "another --port" in proofbox("serve", "--port", port, cwd=author, status=2)
