"""Each step of making the runtime is cached apart, so a change redoes only what depends on it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

import deflate

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import Content, digest

STAGES = "runtime-stages"
TIGHTEST = 12  # libdeflate's level, which gives gzip files 4% smaller than zlib's best


class PackedFile(TypedDict):
    """As in site/runtime/download.ts."""

    name: str
    size: int


def stage(name: str, make: Callable[[], bytes], *inputs: Content) -> Path:
    """A file of that name, which holds what `make` gives for these inputs."""

    def fill(folder: Path) -> None:
        (folder / name).write_bytes(make())

    return cached_folder(STAGES, digest(name, *inputs), fill) / name


def pack(stem: str, content: bytes, folder: Path) -> PackedFile:
    """Write the content into the folder, gzipped and named by its hash."""

    def compress() -> bytes:
        return bytes(deflate.gzip_compress(content, TIGHTEST))

    packed = stage("gzip", compress, content).read_bytes()
    name = f"python-{stem}.{digest(packed)}.bin"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed)}
