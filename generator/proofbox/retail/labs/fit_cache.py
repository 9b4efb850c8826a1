"""The files that finished jobs leave, so that a lab can resume. A damaged one is made again."""

import contextlib
import io
import shutil
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.plumbing.cache import cache_folder
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest, write_if_changed

KEEP_SECONDS = 14 * 24 * 3600
SEAL_LENGTH = len(digest())


def work_folder(name: str) -> Path:
    """A cache folder for one data set. Those of other data go once they have lain unused."""
    folder = cache_folder("fits") / name
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        folder.touch()
    except OSError as error:
        raise InputError(
            f"Cannot keep the fits in {folder}: {error.strerror}. Mend that, or set "
            f"PROOFBOX_CACHE to another folder."
        ) from None
    for other in folder.parent.iterdir():
        with contextlib.suppress(OSError):  # another lab may be clearing it too
            if other.stat().st_mtime < time.time() - KEEP_SECONDS:
                shutil.rmtree(other)
    return folder


def keep(path: Path, content: bytes) -> None:
    """The seal goes last, where numpy and pickle do not look."""
    write_if_changed(path, content + digest(content).encode())


def kept(path: Path) -> bytes | None:
    try:
        sealed = path.read_bytes()
    except OSError:
        return None
    content, seal = sealed[:-SEAL_LENGTH], sealed[-SEAL_LENGTH:]
    return content if seal == digest(content).encode() else None


def array_bytes(array: NDArray[Any]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()
