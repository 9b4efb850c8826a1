"""TOML files, read strictly: a key that is mistyped must not be passed over."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn

from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{shown(path)} is not valid TOML: {error}. Mend that line.") from None


class Section:
    """One table. `place` names it in messages."""

    def __init__(self, place: str, values: object, keys: Collection[str]) -> None:
        self.place = place
        if not isinstance(values, dict):
            self.refuse(f"must be a table, with the keys {', '.join(keys)}.")
        self.values: dict[str, Any] = values
        for key in values:
            if key not in keys:
                self.refuse(
                    f"has an unknown key {key!r}.{did_you_mean(key, keys)} "
                    f"The keys that belong here are {', '.join(keys)}."
                )

    def refuse(self, fault: str) -> NoReturn:
        raise InputError(f"{self.place} {fault}")

    def refuse_value(self, key: str, wanted: str) -> NoReturn:
        if key not in self.values:
            self.refuse(f"has no `{key}`. Add it, as {wanted}.")
        self.refuse(f"has {key} = {self.values[key]!r}. Write it as {wanted}.")

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if not isinstance(value, str) or not value.strip():
            self.refuse_value(key, "text in quotes")
        return value

    def line(self, key: str, default: str) -> str:
        value = self.values.get(key, default)
        is_line = isinstance(value, str) and value.strip() and value.splitlines() == [value]
        if not is_line and value != default:
            self.refuse_value(key, "one line of text, in quotes")
        return str(value)

    def whole_number(self, key: str, default: int, allowed: range | None = None) -> int:
        value = self.values.get(key, default)
        if type(value) is not int or (allowed and value not in allowed):
            span = f" from {allowed[0]} to {allowed[-1]}" if allowed else ""
            self.refuse_value(key, f"a whole number{span}, without quotes")
        return value

    def optional_text(self, key: str) -> str | None:
        return self.text(key) if key in self.values else None

    def texts(self, key: str) -> tuple[str, ...]:
        """One text or a list of them; none if the key is absent."""
        value = self.values.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in values):
            self.refuse_value(key, "text in quotes, or a list of such")
        return tuple(values)

    def choice(self, key: str, choices: Collection[str]) -> Any:
        value = self.optional_text(key)
        if value is not None and value not in choices:
            self.refuse_value(key, f"one of {', '.join(map(repr, choices))}")
        return value

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            self.refuse_value(key, "true or false, without quotes")
        return value
