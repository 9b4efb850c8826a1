"""Puts the times of all tables on one clock."""

from datetime import datetime

from proofbox.plumbing.errors import InputError
from proofbox.tables import Database, Table, literal, one_row

FIRST, LAST = "TIMESTAMP '0001-01-01'", "TIMESTAMP '9999-12-31 23:59:59'"


class Clock:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._places: dict[bool, str] = {}  # a time with a known zone, and one without

    def column(self, part: Table, role: str, zone: str | None) -> str:
        """The SQL for a column's times. `zone` is that of times with no offset."""
        if self.db.execute(f"FROM ({part.query}) WHERE {role} IS NOT NULL LIMIT 1").fetchall():
            self._note(f"{part.source.place(role)},", role in part.zoned or zone is not None)
        return role if role in part.zoned else _in_utc(role, zone)

    def setting(self, time: datetime, zone: str | None, place: str) -> datetime:
        sql = f"TIMESTAMP '{time.replace(tzinfo=None)}'"
        if (offset := time.utcoffset()) is None:
            sql = _in_utc(sql, zone)
        else:
            self._note(place, zoned=True)
            sql += f" - to_seconds({offset.total_seconds()})"
        moved: datetime = one_row(self.db, f"SELECT {in_calendar(sql)}")[0]
        return moved

    def _note(self, place: str, zoned: bool) -> None:
        self._places.setdefault(zoned, place)
        if len(self._places) > 1:
            raise InputError(
                f"{self._places[True]} has a time zone, but {self._places[False]} has none, so "
                "their times cannot be compared. Say which zone the second is in: at the top of "
                'the audit file or under its table, set time_zone = "UTC" or another zone.'
            )


def in_calendar(time: str) -> str:
    """Warehouses write 9999-12-31 for "never", and a zone can push that past Python's last year."""
    return (
        f"CASE WHEN {time} > {LAST} THEN {LAST} WHEN {time} < {FIRST} THEN {FIRST} ELSE {time} END"
    )


def moment(time: datetime) -> str:
    return time.isoformat(" ").removesuffix(" 00:00:00")


def _in_utc(time: str, zone: str | None) -> str:
    return time if zone in (None, "UTC") else f"in_utc(timezone({literal(str(zone))}, {time}))"
