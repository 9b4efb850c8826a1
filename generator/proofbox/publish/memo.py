"""What `serve` would otherwise make again after every save."""

from collections.abc import Callable, Hashable
from pathlib import Path


class Latest[Result]:
    """The latest result under each name, which is made again only when its inputs differ."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Result]] = {}

    def get(self, name: Hashable, inputs: object, make: Callable[[], Result]) -> Result:
        if name not in self._kept or self._kept[name][0] != inputs:
            self._kept[name] = (inputs, make())
        return self._kept[name][1]


def version(path: Path) -> tuple[object, ...]:
    """Changes when the file is written or replaced."""
    status = path.stat()
    return path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
