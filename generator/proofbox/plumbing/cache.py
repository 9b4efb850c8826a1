"""What can be made again, kept between runs."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock


def cache_folder(name: str) -> Path:
    """A folder for what can be made again. PROOFBOX_CACHE moves all of them."""
    root = Path(os.environ.get("PROOFBOX_CACHE") or platformdirs.user_cache_dir("proofbox"))
    root.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds figures from private data
    folder = root.resolve() / name
    folder.mkdir(exist_ok=True)
    return folder


def cached_folder(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder for `key`, which `fill` makes once. A half-filled one is never seen."""
    folder = cache_folder(kind) / key
    if not folder.is_dir():
        with FileLock(folder.with_name(f"{key}.lock")):
            if not folder.is_dir():
                draft = folder.with_name(f"{key}.draft")
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
    return folder
