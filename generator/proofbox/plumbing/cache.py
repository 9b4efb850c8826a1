"""What can be made again, kept between runs. It may hold private data, and may get damaged."""

import errno
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest

PRIVATE = 0o700
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def cache_folder(name: str) -> Path:
    """A folder that only this user can enter. PROOFBOX_CACHE moves all of them."""
    folder = _root() / name
    with _blaming_the_cache():
        folder.parent.mkdir(PRIVATE, parents=True, exist_ok=True)
        folder.mkdir(PRIVATE, exist_ok=True)
        if folder.stat().st_mode & 0o777 & ~PRIVATE:
            folder.chmod(PRIVATE)
    return folder.resolve()


def cached_folder(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The folder for `key`, which `fill` makes once, and again if any file of it has changed."""
    folder, seal, lock = (cache_folder(kind) / f"{key}.{end}" for end in ("files", "seal", "lock"))
    if not _is_whole(folder, seal):
        with _blaming_the_cache(), FileLock(lock):
            if not _is_whole(folder, seal):
                _make(folder, seal, fill)
    return folder


def _root() -> Path:
    return Path(
        os.environ.get("PROOFBOX_CACHE") or platformdirs.user_cache_dir("proofbox")
    ).resolve()


def _make(folder: Path, seal: Path, fill: Callable[[Path], None]) -> None:
    draft = folder.with_suffix(".draft")
    seal.unlink(missing_ok=True)
    for old in (folder, draft):
        shutil.rmtree(old, ignore_errors=True)
    try:
        draft.mkdir()
        fill(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    files = {
        path.relative_to(folder).as_posix(): [_stamp(path), digest(path)]
        for path in folder.rglob("*")
        if path.is_file()
    }
    seal.write_text(json.dumps(files), "utf-8")


def _is_whole(folder: Path, seal: Path) -> bool:
    """A file is read only if its size or time has moved, as when the cache has been copied."""
    try:
        files = json.loads(seal.read_bytes())
        return folder.is_dir() and all(
            _stamp(f"{folder}/{name}") == stamp or digest(folder / name) == content
            for name, (stamp, content) in files.items()
        )
    except OSError, ValueError:
        return False


def _stamp(path: Path | str) -> list[int]:
    status = os.stat(path)  # noqa: PTH116 - npm's thousands of files make pathlib's cost show
    return [status.st_size, status.st_mtime_ns]


@contextmanager
def _blaming_the_cache() -> Iterator[None]:
    fix = "Make room there, or set PROOFBOX_CACHE to a folder that you can write."
    try:
        yield
    except OSError as error:
        path, root = Path(error.filename or "?"), _root()
        if not (error.errno in NO_ROOM or path.is_relative_to(root) or root.is_relative_to(path)):
            raise
        raise InputError(f"Cannot write the cache, {_root()}: {error.strerror}. {fix}") from None
    except subprocess.CalledProcessError as error:
        program = Path(error.cmd[0]).name
        raise InputError(f"{program} could not fill the cache, {_root()}. {fix}") from None
