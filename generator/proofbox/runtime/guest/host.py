"""What Python asks of the worker around it. site/runtime/worker/job.ts answers."""

import io
from posix import read, write

CHANNEL = 9999  # as in site/runtime/worker/channel.ts
NOBODY_TYPES = "Nobody can type an answer to input() here, so put the value in the code."
NO_END = "Typed input has no end here, so read it one line at a time, with input()."


def request(kind: str, content: bytes = b"") -> bytes:
    write(CHANNEL, b"%s\n%s" % (kind.encode(), content))
    return b"".join(iter(lambda: read(CHANNEL, 2**16), b""))


def offered_modules() -> list[str]:
    return request("offer").decode().split()


def show_picture(kind: str, content: bytes) -> None:
    if kind == "svg" and b"xmlns=" not in content:  # a notebook needs none, but an image does
        content = content.replace(b"<svg", b'<svg xmlns="http://www.w3.org/2000/svg"', 1)
    request(kind, content)


class NoInputError(BaseException):
    """Not an Exception, or a loop that asks until it gets a valid answer would never end."""


class Keyboard(io.RawIOBase):
    unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        line = self.unread or request("line")
        if not line:
            raise NoInputError(NOBODY_TYPES)
        size = min(len(line), len(buffer))
        buffer[:size], self.unread = line[:size], line[size:]
        return size

    def readall(self) -> bytes:
        raise NoInputError(NO_END)


class PackageFinder:
    """Hears of each module that is missing. If a package has it, the job begins again with that."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if path is None:
            request("import", name.encode())
