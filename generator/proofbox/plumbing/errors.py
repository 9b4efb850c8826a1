"""The two ways a command fails, each with its own exit status."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ProofboxError(Exception):
    """A failure that is shown as its message alone, with no traceback."""

    exit_status: int


class CheckError(ProofboxError):
    """A box or a stored result disagrees with its rebuild."""

    exit_status = 1


class InputError(ProofboxError):
    """The user's input is at fault. The message gives the place, the cause and the fix."""

    exit_status = 2


class Mistakes:
    """Gathers an author's mistakes, so that one run tells of them all."""

    def __init__(self) -> None:
        self._errors: list[ProofboxError] = []

    def add(self, message: str) -> None:
        self._errors.append(InputError(message))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note the block's failure, and go on after it."""
        try:
            yield
        except ProofboxError as error:
            self._errors.append(error)

    def require_none(self) -> None:
        if self._errors:
            worst = max(self._errors, key=lambda error: error.exit_status)
            raise type(worst)("\n".join(dict.fromkeys(map(str, self._errors))))


def near_matches(name: str, names: Iterable[str]) -> list[str]:
    """The names that `name` may be a misspelling of, whatever their letter case."""
    by_folded = {other.casefold(): other for other in names}
    return [by_folded[match] for match in difflib.get_close_matches(name.casefold(), by_folded)]


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is near."""
    matches = near_matches(name, names)
    return f" Did you mean {' or '.join(map(repr, matches))}?" if matches else ""
