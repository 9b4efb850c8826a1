"""A static file server on this machine only, for `serve` and for the browser check."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from proofbox.plumbing.errors import InputError


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 - Windows may say text/plain

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # A page on the web can point its own host name at 127.0.0.1, and an unpublished site
        # may show private data.
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Use the address 127.0.0.1 or localhost")
            return False
        return True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser left in the middle of a download
            super().handle()

    def log_message(self, *_: object, **__: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would take a port that is in use


@contextmanager
def serving(handler: Callable[..., Files], port: int = 0) -> Iterator[str]:
    """Serve from a thread, and give the address."""
    try:
        server = _Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot serve on port {port} ({error}). Choose another --port.") from None
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()
