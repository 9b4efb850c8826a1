"""The model's saved feature list, and whether a field is on it."""

import difflib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from proofbox.audit.plan import Field, Plan
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown

LIKENESS = 0.75  # a name of four letters with one slip in it


def read_feature_list(path: Path) -> tuple[str, ...]:
    """A JSON list of names, or text with the names on lines or between commas."""
    text = read_text(path)
    if path.suffix.lower() == ".json":
        try:
            names = json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(f"{shown(path)} is not valid JSON: {error}. Mend that line.") from None
    else:
        names = [name for part in re.split(r"[\n,;\t]", text) if (name := part.strip(" \"'[]"))]
    if not (names and isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(
            f"{shown(path)} holds no list of feature names. "
            'Write one name a line, or in JSON, ["country", "tier"].'
        )
    return tuple(names)


def is_listed(field: Field, features: Iterable[str]) -> bool:
    return not set(map(bare, _own_names(field))).isdisjoint(map(bare, features))


def lookalikes(field: Field, plan: Plan) -> list[str]:
    """Listed features that may be the field under another name: misspelt, or made from it."""
    if field.features == ():
        return []
    taken = {bare(name) for other in plan.fields for name in _own_names(other)}
    return [
        feature
        for feature in plan.features or ()
        if any(
            bare(name) in bare(feature)
            or (bare(feature) not in taken and _resembles(name, feature))
            for name in _own_names(field)
        )
    ]


def bare(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def _own_names(field: Field) -> tuple[str, ...]:
    return (field.name, *field.history_names, *(field.features or ()))


def _resembles(name: str, feature: str) -> bool:
    likeness = difflib.SequenceMatcher(None, bare(name), bare(feature)).ratio()
    least = LIKENESS if len(name) > 3 else 2 / 3
    return likeness >= least or _words(feature) <= _words(name)


def _words(name: str) -> set[str]:
    return {word.casefold() for word in re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", name) if word}
