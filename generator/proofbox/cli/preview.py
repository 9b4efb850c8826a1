"""The site as `serve` shows it: pages reload after a build, and carry a failed one's message."""

import functools
import threading
import uuid
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2

from proofbox.plumbing.loopback import Files
from proofbox.plumbing.paths import SITE
from proofbox.publish.offline import SERVICE_WORKER

OVERLAY = SITE / "preview" / "overlay.html.jinja"
NEXT_BUILD = "/__proofbox/after/"
LONGEST_WAIT = 20  # seconds


class Preview:
    def __init__(self, folder: Path) -> None:
        self.handler = functools.partial(_Handler, self, directory=str(folder.absolute()))
        self.version = ""
        self.failure = ""
        self._changed = threading.Condition()

    def show_site(self, changed: bool) -> None:
        if changed or self.failure or not self.version:
            self._announce("")

    def show_failure(self, message: str) -> None:
        if message != self.failure:
            self._announce(message)

    def version_after(self, seen: str) -> str:
        with self._changed:
            self._changed.wait_for(lambda: self.version != seen, LONGEST_WAIT)
            return self.version

    def overlay(self) -> str:
        template = jinja2.Template(OVERLAY.read_text("utf-8"), autoescape=True)
        state = {"version": self.version, "failure": self.failure}
        return str(template.render(state, address=NEXT_BUILD, service_worker=SERVICE_WORKER))

    def _announce(self, failure: str) -> None:
        with self._changed:
            self.failure, self.version = failure, uuid.uuid4().hex
            self._changed.notify_all()


class _Handler(Files):
    def __init__(self, preview: Preview, *arguments: Any, **options: Any) -> None:
        self.preview = preview
        super().__init__(*arguments, **options)

    def do_GET(self) -> None:  # noqa: N802
        address = urlsplit(self.path).path
        if address.startswith(NEXT_BUILD):
            self._send(self.preview.version_after(address.removeprefix(NEXT_BUILD)), "text/plain")
        elif (
            address == f"/{SERVICE_WORKER}"
        ):  # its stored pages would hide that `serve` has stopped
            self.send_error(HTTPStatus.NOT_FOUND)
        elif address.endswith(("/", "/index.html")):
            self._send_page(Path(self.translate_path(address.removesuffix("index.html"))))
        else:
            super().do_GET()

    def end_headers(self) -> None:
        if not getattr(self, "path", "").startswith("/assets/"):  # whose names hold their hashes
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def _send_page(self, folder: Path) -> None:
        overlay, path = self.preview.overlay(), folder / "index.html"
        if path.is_file():
            start, tag, end = path.read_text("utf-8").rpartition("</body>")
            self._send(start + overlay + tag + end if tag else end + overlay, "text/html")
        else:  # it reloads too, once a build has made the page
            page = f"<!doctype html><title>Proofbox</title><p>No page is built here.</p>{overlay}"
            self._send(page, "text/html", HTTPStatus.NOT_FOUND)

    def _send(self, text: str, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = text.encode(errors="backslashreplace")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
