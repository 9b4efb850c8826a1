"""A static host on loopback, whose files and manners a test can change."""

import mimetypes
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from proofbox.plumbing.loopback import Files, serving
from proofbox.runtime import build_runtime

PREFIX = "/course/"


class Host:
    """Serves `files` under /course/, and lets browsers cache them, as GitHub Pages does."""

    def __init__(self, files):
        self.files = dict(files)
        self.url = ""
        self.requests = []
        self.headers = {"Cache-Control": "max-age=600"}
        self.is_down = False
        self.status = 200
        self._gates = {}

    def hold(self, *names):
        """Stop half way through these files, until the returned function is called."""
        gate = threading.Event()
        self._gates |= dict.fromkeys(names, gate)
        return gate.set

    def hold_python(self):
        return self.hold(*first_files())

    def named(self, start):
        (name,) = [name for name in self.files if name.startswith(start)]
        return name

    def answer(self, handler):
        path = unquote(urlsplit(handler.path).path)
        name = path.removeprefix(PREFIX) + ("index.html" if path.endswith("/") else "")
        if f"{name}/index.html" in self.files or f"{path}/" == PREFIX:  # as `npx serve` does
            name = f"{path}/index.html".removeprefix(PREFIX)
        self.requests.append(name)
        if self.is_down:
            return
        if self.status != 200 or name not in self.files:
            handler.send_error(self.status if name in self.files else 404)
            return
        content = self.files[name]
        body = content.read_bytes() if isinstance(content, Path) else content
        handler.send_response(200)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        for header in ({"Content-Type": kind, "Content-Length": len(body)} | self.headers).items():
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(body[: len(body) // 2])
        if name in self._gates:
            self._gates[name].wait()
        handler.wfile.write(body[len(body) // 2 :])

    def open_gates(self):
        for gate in self._gates.values():
            gate.set()


@contextmanager
def hosting(files):
    host = Host(files)

    class Handler(Files):
        def send_head(self):
            host.answer(self)

    with serving(Handler) as origin:
        host.url = origin.rstrip("/") + PREFIX
        try:
            yield host
        finally:
            host.open_gates()


def files_in(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path for path in paths}


def first_files():
    """What Python needs for its first output. The largest, the WebAssembly, is last."""
    runtime = build_runtime()
    names = sorted(runtime.first, key=lambda name: runtime.files[name].stat().st_size)
    return [f"assets/{name}" for name in names]
