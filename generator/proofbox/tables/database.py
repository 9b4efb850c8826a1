"""A DuckDB connection that stays off the network and spills only to a temporary folder."""

import errno
import glob
import re
import signal
import tempfile
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import duckdb

from proofbox.plumbing.errors import InputError

Database = duckdb.DuckDBPyConnection
MOST_THREADS = 4
MEGABYTES_PER_THREAD = 700
NO_ROOM = re.compile(
    "Could not write file|failed to offload data block"
)  # DuckDB only writes to spill


@contextmanager
def connect() -> Iterator[Database]:
    """The folder is the user's alone, and is removed however the block ends."""
    with _true_causes(), tempfile.TemporaryDirectory(prefix="proofbox-") as spill:
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": spill,
        }
        with duckdb.connect(config=config) as db, _stopped_by_signals(db):
            threads = min(one_row(db, "SELECT current_setting('threads')")[0], MOST_THREADS)
            db.execute(
                f"SET threads = {threads}; SET memory_limit = '{threads * MEGABYTES_PER_THREAD}MB';"
                "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET enable_progress_bar = false"
            )
            db.execute(Path(__file__).with_name("cells.sql").read_text("utf-8"))
            yield db


def is_out_of_room(error: Exception) -> bool:
    if isinstance(error, OSError):
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return full or "No usable temporary directory" in str(error)
    return isinstance(error, duckdb.Error) and bool(NO_ROOM.search(str(error)))


@contextmanager
def _stopped_by_signals(db: Database) -> Iterator[None]:
    """DuckDB hears of Ctrl+C or `kill` at once, but lets its other threads finish their work."""
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {
        number: handler
        for number in (signal.SIGINT, signal.SIGTERM)
        if is_main and callable(handler := signal.getsignal(number))
    }

    def interrupt(number: int, frame: FrameType | None) -> None:
        db.interrupt()
        handlers[signal.Signals(number)](number, frame)

    for number in handlers:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def _true_causes() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if str(error) != "Query interrupted":
            raise
        raise KeyboardInterrupt from None  # DuckDB swallows what Ctrl+C or `kill` raised
    except (duckdb.Error, OSError) as error:
        if not is_out_of_room(error):
            raise
        raise InputError(
            f"There is no room left in the temporary folder {tempfile.tempdir or ''}. "
            "Free some space there, or set TMPDIR to a folder that has more."
        ) from None


def scratch_file(db: Database, suffix: str) -> Path:
    """A new path that is removed with the connection."""
    folder = one_row(db, "SELECT current_setting('temp_directory')")[0]
    return Path(folder, uuid.uuid4().hex + suffix)


def one_row(db: Database, query: str) -> tuple[Any, ...]:
    return db.execute(query).fetchall()[0]


def literal(text: str) -> str:
    """`text` as an SQL string, so that it stays data."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """DuckDB takes every path as a pattern, so `orders[1].csv` would read `orders1.csv`."""
    return literal(glob.escape(str(path.absolute())))


def read_parquet(path: Path) -> str:
    return f"read_parquet({file_literal(path)}, hive_partitioning = false)"


def holds_anything(cells: Iterable[str]) -> str:
    """Whether a row of these text cells is more than padding."""
    return f"coalesce({', '.join(f'trimmed({cell})' for cell in cells)}) IS NOT NULL"


def select_list(expressions: Mapping[str, str]) -> str:
    return ", ".join(f"{sql} AS {identifier(name)}" for name, sql in expressions.items())
