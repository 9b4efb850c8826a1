"""Reads AUDIT.toml into a plan."""

import zoneinfo
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from proofbox.audit.features import read_feature_list
from proofbox.audit.field_entries import read_fields
from proofbox.audit.plan import DEFAULT_THRESHOLD, PICKS, History, Input, Plan
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.paths import shown
from proofbox.plumbing.toml import Section, read_toml
from proofbox.tables import CASE_SETTING, table_files

FORMAT = 1
SPELLING = ("date_order", "time_zone")
TOP = ("format", "threshold", "features", "rows", "identity", "history", "snapshot", "field")
TABLE = ("file", "sheet", *SPELLING)
ROWS = ("key", "date")
IDENTITY = ("id", "key")
CHANGES = ("key", "field", "changed_at")
VERSIONS = ("key", "valid_from")
VALUES = ("old_value", "new_value")
BRIDGE = ("parent", "child")
SNAPSHOT = ("key", "last_modified")


def read_plan(path: Path) -> Plan:
    return _AuditFile(path).plan()


class _AuditFile:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        values = read_toml(path)
        require_format(shown(path), {"format": FORMAT, **values}, FORMAT)
        self.top = Section(shown(path), values, (*TOP, *SPELLING, CASE_SETTING))

    def plan(self) -> Plan:
        values = self.top.values
        if "rows" not in values:
            self.top.refuse("has no [rows]. Add it, with the training table's file, key and date.")
        histories = {
            name: self._history(name, section)
            for name, section in self._named(
                "history", *CHANGES, *VALUES, "valid_from", "tracked_since", "bridge"
            )
        }
        snapshots = {
            name: self._input(section, SNAPSHOT)
            for name, section in self._named("snapshot", *SNAPSHOT)
        }
        identity = self._section("identity", values.get("identity", {}), *IDENTITY, "pick")
        features, features_file = self._features()
        return Plan(
            rows=self._input(self._section("rows", values["rows"], *ROWS), ROWS),
            histories=histories,
            fields=read_fields(self.top, histories, snapshots),
            identity=self._input(identity, IDENTITY) if "identity" in values else None,
            pick=identity.choice("pick", PICKS) or PICKS[0],
            snapshots=snapshots,
            features=features,
            features_file=features_file,
            threshold=self._threshold(),
            case_sensitive_ids=self.top.flag(CASE_SETTING) if CASE_SETTING in values else None,
        )

    def _section(self, title: str, values: object, *keys: str) -> Section:
        return Section(f"{self.top.place}: [{title}]", values, (*TABLE, *keys))

    def _named(self, kind: str, *keys: str) -> Iterator[tuple[str, Section]]:
        tables = self.top.values.get(kind, {})
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.top.refuse(f"has a [{kind}] without a name. Write it like [{kind}.customer].")
        for name, values in tables.items():
            yield name, self._section(f"{kind}.{name}", values, *keys)

    def _input(self, section: Section, roles: tuple[str, ...]) -> Input:
        files = section.texts("file") or (section.text("file"),)
        columns = {role: section.text(role) for role in roles}
        if len(set(columns.values())) < len(columns):
            section.refuse(f"names one column twice. Give each of {', '.join(roles)} its own.")
        orders = ("dmy", "mdy", "ymd")
        return Input(
            files=tuple(table_files(self.folder / file for file in files)),
            columns=columns,
            sheets=section.texts("sheet"),
            date_order=section.choice("date_order", orders)
            or self.top.choice("date_order", orders),
            time_zone=_time_zone(section) or _time_zone(self.top),
        )

    def _history(self, name: str, section: Section) -> History:
        of_versions = "valid_from" in section.values
        if of_versions:
            if extra := [key for key in (*CHANGES[1:], *VALUES) if key in section.values]:
                section.refuse(
                    f"has both `valid_from` and `{extra[0]}`. Keep the first if a row is a whole "
                    "version of a record, or the second if it is one change of one field."
                )
            changes = self._input(section, VERSIONS)
            key, start = changes.columns.values()
            changes = replace(changes, columns={"key": key, "changed_at": start})
        else:
            has_values = any(key in section.values for key in VALUES)
            changes = self._input(section, CHANGES + VALUES if has_values else CHANGES)
        bridge = None
        if "bridge" in section.values:
            link = self._section(f"history.{name}.bridge", section.values["bridge"], *BRIDGE)
            bridge = self._input(link, BRIDGE)
        return History(changes, bridge, _tracked_since(section), of_versions)

    def _features(self) -> tuple[tuple[str, ...] | None, Path | None]:
        if "features" not in self.top.values:
            return None, None
        if isinstance(self.top.values["features"], str):
            file = self.folder / self.top.text("features")
            return read_feature_list(file), file
        if not self.top.texts("features"):
            self.top.refuse_value("features", "the model's feature names, or a file of them")
        return self.top.texts("features"), None

    def _threshold(self) -> float:
        threshold = self.top.values.get("threshold", DEFAULT_THRESHOLD)
        if not isinstance(threshold, float) or not 0 < threshold < 1:
            self.top.refuse_value("threshold", "a share above 0 and below 1, such as 0.01 for 1%")
        return threshold


def _time_zone(section: Section) -> str | None:
    zone = section.optional_text("time_zone")
    if zone is not None and zone not in zoneinfo.available_timezones():
        section.refuse_value("time_zone", 'a zone\'s name, such as "UTC" or "Europe/London"')
    return zone


def _tracked_since(section: Section) -> datetime | None:
    if "tracked_since" not in section.values:
        return None
    try:
        return datetime.fromisoformat(str(section.values["tracked_since"]))
    except ValueError:
        section.refuse_value("tracked_since", "a date, such as 2011-03-31")
