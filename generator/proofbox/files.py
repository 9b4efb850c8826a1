"""Reading users' text files, and writing so that an interruption loses nothing."""

import hashlib
import shutil
import tomllib
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from proofbox.errors import InputError
from proofbox.paths import cache_folder, shown


def digest(*parts: str | bytes | Path) -> str:
    """Sixteen hex digits that change with any part. A path stands for its file's contents."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            with part.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        else:
            total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{shown(path)} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}. Check the path.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{shown(path)} is not valid TOML: {error}. Mend that line.") from None


def write_if_changed(path: Path, content: str | bytes) -> bool:
    """Replace the file in one step, and say whether it differed."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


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
