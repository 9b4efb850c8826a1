import os
import re
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from command_line import PROOFBOX, edit, proofbox
from site_support.course import PICTURE
from site_support.learner import Learner


@pytest.fixture
def server(author):
    command = [*PROOFBOX, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=author, stdout=subprocess.PIPE, text=True) as started:
        try:
            addresses = (re.search(r"http\S+", line) for line in started.stdout)
            started.address = next(filter(None, addresses))[0]
            yield started
        finally:
            started.terminate()


def test_the_page_follows_each_save_and_shows_failures_and_the_end(browser, author, server):
    lesson = author / "lessons/tides"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.address}tides/")
        failure = page.locator("#proofbox-failure")
        expect(failure).to_be_hidden()

        edit(lesson / "lesson.md", "{{ box }}", "## A new heading\n\n{{ box }}")
        heading = page.get_by_role("heading", name="A new heading")
        expect(heading).to_be_visible()

        (author / "proofbox.toml").write_text('[course]\nstylesheet = "look.css"')
        expect(failure).to_contain_text("look.css")
        for colour in ("rgb(1, 2, 3)", "rgb(4, 5, 6)"):
            (author / "look.css").write_text(f"h2 {{ color: {colour} }}")
            expect(heading).to_have_css("color", colour)

        (lesson / "art").mkdir()
        if sys.platform == "linux":
            (lesson / os.fsdecode(b"caf\xe9.txt")).touch()
        for width in (10, 20):
            (lesson / "art/a.svg").write_text(PICTURE.replace("37", str(width)))
            if width == 10:
                edit(lesson / "lesson.md", "## A new", "![A pot](art/a.svg)\n\n## A new")
            expect(page.get_by_alt_text("A pot")).to_have_js_property("naturalWidth", width)

        edit(lesson / "box.py.jinja", "max(smooth)", "min(smooth)")
        expect(failure).to_contain_text("24.6")
        expect(heading).to_be_visible()

        edit(lesson / "rebuild.py", "smooth.max()", "smooth.min()")
        expect(page.locator("#proofbox-failure[hidden]")).to_be_attached()
        learner = Learner(page)
        assert "14.4 over 3 days" in learner.run()
        learner.wait_for_editor()

        server.terminate()
        expect(failure).to_contain_text("The preview server has stopped")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_it_keeps_to_this_machines_names_and_explains_a_port_in_use(author, server):
    request = urllib.request.Request(server.address, headers={"Host": "shop.example"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(request)
    port = server.address.strip("/").rpartition(":")[2]
    assert "another --port" in proofbox("serve", "--port", port, cwd=author, status=2)
