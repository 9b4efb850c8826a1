"""Reading users' text files, and writing so that an interruption loses nothing."""

import hashlib
import signal
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown

type Content = str | bytes | Path  # a path stands for its file's contents


def digest(*parts: Content) -> str:
    """Sixteen hex digits that change with any part."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            with part.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        else:
            total.update(hashlib.sha256(_as_bytes(part)).digest())
    return total.hexdigest()[:16]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{shown(path)} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}. Check the path.") from None


def write_if_changed(path: Path, content: str | bytes) -> bool:
    """Replace the file in one step, and say whether it differed."""
    return bool(write_together({path: content}))


def write_together(files: Mapping[Path, Content], remove: Iterable[Path] = ()) -> list[Path]:
    """Write all of the files that differ, or none. Returns those that were written."""
    drafts: dict[Path, Path] = {}
    with _uninterrupted():
        try:
            for path, content in files.items():
                if not holds(path, content):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    drafts[path] = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
                    drafts[path].write_bytes(_as_bytes(content))
            for path, draft in drafts.items():
                draft.replace(path)
            for path in remove:
                path.unlink(missing_ok=True)
        except OSError as error:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
            raise InputError(
                f"Cannot write {shown(path)}: {error.strerror}. Mend that, or choose another place."
            ) from None
    return list(drafts)


def holds(path: Path, content: Content) -> bool:
    return path.is_file() and path.read_bytes() == _as_bytes(content)


def _as_bytes(content: Content) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl+C and `kill` until the block has ended."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _frame: held.append(number))
        for number in ((signal.SIGINT, signal.SIGTERM) if on_main_thread else ())
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])
