"""What to audit. `audit_file` reads this from a user's TOML; a lab can write it out directly."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

DEFAULT_THRESHOLD = 0.01
SIDES = ("training", "serving")
PICKS = ("first", "last", "smallest", "largest")


@dataclass(frozen=True)
class Input:
    """One table, which may be spread over several files."""

    files: tuple[Path, ...]
    columns: Mapping[str, str]  # for each role, such as "key", the column's name in the files
    sheets: tuple[str, ...] = ()
    date_order: str | None = None
    time_zone: str | None = None  # of the times that carry no offset


@dataclass(frozen=True)
class History:
    changes: Input
    bridge: Input | None = None
    tracked_since: datetime | None = None
    of_versions: bool = False  # a line is a whole version, and `changed_at` is its start


@dataclass(frozen=True)
class Field:
    name: str
    history: str | None = None  # None: whichever table has it
    history_names: tuple[str, ...] = ()  # none: the same as `name`
    features: tuple[str, ...] | None = None  # its names on the feature list; None: not stated
    rebuilt_as_of: bool = False
    gated_in: tuple[str, ...] = ()
    snapshot: str | None = None

    @property
    def source_names(self) -> tuple[str, ...]:
        return self.history_names or (self.name,)

    @property
    def all_names(self) -> tuple[str, ...]:
        return (self.name, *self.history_names, *(self.features or ()))


@dataclass(frozen=True)
class Plan:
    rows: Input
    histories: Mapping[str, History]
    fields: tuple[Field, ...]
    identity: Input | None = None
    pick: str = PICKS[0]
    snapshots: Mapping[str, Input] = field(default_factory=dict)
    features: tuple[str, ...] | None = None
    features_file: Path | None = None
    threshold: float = DEFAULT_THRESHOLD
    case_sensitive_ids: bool | None = None  # None: not, unless that matters

    def is_too_many(self, leaks: int, rows: int) -> bool:
        return bool(rows) and leaks / rows >= self.threshold

    def files(self) -> Iterator[Path]:
        tables = [self.rows, self.identity, *self.snapshots.values()]
        for history in self.histories.values():
            tables += [history.changes, history.bridge]
        for table in filter(None, tables):
            yield from table.files
        if self.features_file:
            yield self.features_file
