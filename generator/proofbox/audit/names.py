"""When two names of a field or feature are the same, or alike."""

import difflib
import re

LIKENESS = 0.75  # a name of four letters with one slip in it


def folded(name: str) -> str:
    return name.strip().casefold()


def bare(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def resembles(name: str, other: str) -> bool:
    """Whether `other` may be `name` misspelt or cut short."""
    likeness = difflib.SequenceMatcher(None, bare(name), bare(other)).ratio()
    least = LIKENESS if len(name) > 3 else 2 / 3
    return likeness >= least or set(_words(other)) <= set(_words(name))


def stems(feature: str) -> list[str]:
    """The bare names that it may be made from: `cat__country_FR` is from `country`."""
    spellings = (_words(feature), _words(feature.partition("__")[2]))
    return ["".join(words[:end]) for words in spellings for end in range(len(words), 0, -1)]


def some(names: list[str]) -> str:
    return ", ".join(map(repr, names[:3])) + (" and more" if len(names) > 3 else "")


def _words(name: str) -> list[str]:
    return [word.casefold() for word in re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", name) if word]
