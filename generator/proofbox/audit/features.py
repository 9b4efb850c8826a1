"""The model's saved feature list: whether a field is on it, and whether it can be believed."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from proofbox.audit.names import bare, resembles, some, stems
from proofbox.audit.plan import Field, Plan
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.tables import read_saved_text

# What libraries call features that reached them without names: Column_0, f1, x0_FR, pca3.
NUMBERED = re.compile(r"(?i)(\w+__)?(column|col|feature|feat|f|x|v|var|pca?)?[_ ]?\d+(_.*)?")


def read_feature_list(path: Path) -> tuple[str, ...]:
    """A JSON list of names, or text with the names on lines or between commas."""
    text = read_saved_text(path)
    if path.suffix.lower() == ".json":
        try:
            names = json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(f"{shown(path)} is not valid JSON: {error}. Mend that line.") from None
    else:
        parts = re.split(r"[\r\n,;\t]", text)
        names = [name for part in parts if (name := part.strip(" \"'[]"))]
    if not (names and isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(
            f"{shown(path)} holds no list of feature names. "
            'Write one name a line, or in JSON, ["country", "tier"].'
        )
    return tuple(names)


@dataclass(frozen=True)
class FeatureList:
    names: tuple[str, ...]
    plan: Plan
    columns: Collection[str]  # of the training rows, beside the key and the date
    tracked: Mapping[str, Collection[str]]  # each history's field names

    def has(self, field: Field) -> bool:
        return not _bare_names([field]).isdisjoint(map(bare, self.names))

    def known(self) -> list[str]:
        """Those that are, or are made from, a column of the rows or a field."""
        names = _bare_names(self.plan.fields).union(
            map(bare, self.columns), *(map(bare, names) for names in self.tracked.values())
        )
        return [feature for feature in self.names if names.intersection(stems(feature))]

    def doubt(self, field: Field) -> str | None:
        """Why the model may use a field that is not on the list."""
        if field.features == ():
            return None
        if similar := self._lookalikes(field) or self._numbered(field):
            return f"that has {some(similar)}"
        if 2 * len(self.known()) < len(self.names) and not any(map(self.has, self.plan.fields)):
            return (
                f"that may be another table's: most of its names ({some(list(self.names))}) are "
                "neither fields nor columns of the rows"
            )
        return None

    def unaudited(self) -> dict[str, tuple[str, str]]:
        """Each tracked field that no [[field]] names, with its history and a feature made of it."""
        audited = _bare_names(self.plan.fields)
        homes = {bare(n): (n, history) for history, names in self.tracked.items() for n in names}
        found: dict[str, tuple[str, str]] = {}
        for feature in self.names:
            stem = next((each for each in stems(feature) if each in audited or each in homes), None)
            if stem and stem not in audited:
                name, history = homes[stem]
                found.setdefault(name, (history, feature))
        return found

    def _lookalikes(self, field: Field) -> list[str]:
        """Features that may be the field under another name: misspelt, or made from it."""
        taken = _bare_names(self.plan.fields)
        return [
            feature
            for feature in self.names
            if any(
                bare(name) in bare(feature)
                or (bare(feature) not in taken and resembles(name, feature))
                for name in field.all_names
            )
        ]

    def _numbered(self, field: Field) -> list[str]:
        """Features that could be any field, unless the rows have them and the field apart."""
        columns = set(map(bare, self.columns))
        others = _bare_names(self.plan.fields) | (columns if bare(field.name) in columns else set())
        return [
            name for name in self.names if NUMBERED.fullmatch(name) and bare(name) not in others
        ]


def _bare_names(fields: Iterable[Field]) -> set[str]:
    return {bare(name) for field in fields for name in field.all_names}
