"""A plain static host that counts what it sends, and can imitate a slow link.

The link is imitated here because a browser's own throttling can miss workers.
"""

import functools
import gzip
import mimetypes
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from proofbox.plumbing.loopback import Files, serving

SLOW_BYTES_A_SECOND = 10_000_000 / 8
SLOW_LATENCY = 0.04
PIECE = 16_384
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class Link:
    """One link that all requests share."""

    def __init__(self, slow):
        self.slow = slow
        self.sent = []  # (time, bytes)
        self._free_at = 0
        self._lock = threading.Lock()

    def send(self, body, stream):
        for start in range(0, len(body), PIECE):
            piece = body[start : start + PIECE]
            if self.slow:
                time.sleep(self._turn(len(piece)))
            self.sent.append((time.time(), len(piece)))
            stream.write(piece)

    def megabytes_before(self, moment):
        return sum(size for sent_at, size in self.sent if sent_at <= moment) / 1e6

    def _turn(self, size):
        """How long to wait for this piece to have crossed."""
        with self._lock:
            now = time.monotonic()
            # A sleep that overran must not slow the link, so the last few milliseconds still count.
            self._free_at = max(self._free_at, now - 0.01) + size / SLOW_BYTES_A_SECOND
            return max(0, self._free_at - now)


@functools.cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def hosting(files, link, compress):
    """Serve `files`, a mapping from URL path to file, with a lifetime as GitHub Pages gives."""

    class Handler(Files):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):  # noqa: N802
            name = urlsplit(self.path).path
            path = files.get(f"{name}index.html" if name.endswith("/") else name)
            time.sleep(SLOW_LATENCY * link.slow)
            if path is None:
                self.send_error(404)
                return
            body = path.read_bytes()
            self.send_response(200)
            if compress and len(gzipped(path)) < len(body):
                body = gzipped(path)
                self.send_header("Content-Encoding", "gzip")
            kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", len(body))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            link.send(body, self.wfile)

    with serving(Handler) as address:
        yield address
