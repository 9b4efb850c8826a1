"""A box as a learner uses it."""

import base64
import zlib

from playwright.sync_api import expect

# Generous, because only a failing test waits this long, and a loaded machine is slow.
PATIENCE_MILLISECONDS = 45_000
expect.set_options(timeout=PATIENCE_MILLISECONDS)


def fragment(source):
    """What a shared link ends in."""
    packed = base64.urlsafe_b64encode(zlib.compress(source.encode()))
    return f"#code=1.{packed.decode().rstrip('=')}"


class Learner:
    def __init__(self, page, index=0):
        self.page = page
        self.box = page.locator("proof-box").nth(index)
        self.editor = self.box.get_by_role("textbox")
        self.log = self.box.get_by_role("log")
        self.mark = self.box.locator(".mark")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def wait(self, state, output=None):
        expect(self.box).to_have_attribute("data-state", state)
        if output:
            expect(self.box).to_have_attribute("data-output", output)

    def wait_for_editor(self):
        expect(self.box.locator(".cm-editor")).to_be_visible()

    def run(self, source=None, state="done"):
        """Press Run, after replacing the code if some is given. Returns the output."""
        if source is not None:
            self.editor.fill(source)
        self.press("Run")
        self.wait(state)
        return self.output()

    def output(self):
        return self.log.text_content()

    def code(self):
        """All of the code, folded lines too, by way of the Download button."""
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value.path().read_text("utf-8")

    def reload(self):
        self.page.reload()
        self.wait_for_editor()

    def in_new_tab(self, url=None):
        page = self.page.context.new_page()
        page.goto(url or self.page.url)
        return Learner(page)

    def versions(self):
        """Opens the list of earlier versions, and gives the lines that it shows of each."""
        if self.box.locator(".versions:not([open], [hidden])").count():
            self.box.get_by_text("Earlier versions").click()
        return self.box.locator(".versions:not([hidden]) li pre").all_text_contents()

    def restore(self, position=0):
        self.versions()
        self.button("Restore").nth(position).click()

    def share(self):
        self.press("Share")
        expect(self.box.get_by_text("Link copied")).to_be_visible()
        return self.clipboard()

    def settled_workers(self):
        """How many workers there are once the stopped ones have gone, which takes seconds."""
        for _ in range(300):
            if len(self.page.workers) <= 2:
                break
            self.page.wait_for_timeout(100)
        return len(self.page.workers)

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")
