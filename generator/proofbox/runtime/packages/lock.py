"""The lock: for each list of packages that a lesson offers, the wheels that learners get."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.paths import SHIPPED_LESSONS, shown
from proofbox.runtime.packages import browser
from proofbox.runtime.packages.pins import Pin, fetch, pin_of, resolve
from proofbox.runtime.packages.pip import PipError
from proofbox.runtime.packages.wheel import Package, package_of

LOCK_NAME = "proofbox.lock"
FORMAT = 1
_FIX = "Restore it, or delete it to have the versions chosen again."
_PIN = re.compile(r"[\w.-]+==[\w.!+-]+ [0-9a-f]{64}")

Offers = dict[tuple[str, ...], list[Pin]]


class Lock:
    """What the file does not hold is taken from the shipped courses' locks, or else resolved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._used: Offers = {}

    def offer(self, lists: Mapping[Path, Sequence[str]]) -> tuple[Package, ...]:
        """All that these lists need. Each is given under the file that holds it."""
        entries = [(file, entry) for file, listed in lists.items() for entry in listed]
        if not entries:
            return ()
        local = dict(_local(file, entry) for file, entry in entries if entry.endswith(".whl"))
        named = sorted(
            {_named(file, entry) for file, entry in entries if not entry.endswith(".whl")}
        )
        paths = (Path(os.path.relpath(path, self.path.parent)).as_posix() for path in local)
        key = (*named, *sorted(paths))
        known = self._known()
        own = {pin: path for path, pin in local.items()}
        try:
            if key not in known or not set(own) <= set(known[key]):
                replaced = {pin.name for pin in own}
                kept = [pin for pins in known.values() for pin in pins if pin.name not in replaced]
                known[key] = resolve(tuple(named), tuple(local.items()), tuple(kept))
            packages = [package_of(own.get(pin) or fetch(pin), pin in own) for pin in known[key]]
        except PipError as error:
            places = " and ".join(dict.fromkeys(shown(file) for file, _ in entries))
            raise InputError(f"{places}: packages: {error}") from None
        self._used[key] = known[key]
        return tuple(packages)

    def text(self) -> str:
        """The lock for the offers that were asked for, and no others."""
        offers = [
            {"packages": key, "wheels": [asdict(pin) for pin in pins]}
            for key, pins in sorted(self._used.items())
        ]
        content = {"format": FORMAT, "platform": browser.platforms()[0], "offers": offers}
        return json.dumps(content, indent=2) + "\n"

    def _known(self) -> Offers:
        paths = [*(folder / LOCK_NAME for folder in SHIPPED_LESSONS), self.path]
        stored = {
            key: pins for path in paths if path.is_file() for key, pins in _read(path).items()
        }
        return stored | self._used


def _read(path: Path) -> Offers:
    try:
        content = json.loads(read_text(path))
        require_format(shown(path), content, FORMAT, _FIX)
        offers = {
            tuple(offer["packages"]): [Pin(**wheel) for wheel in offer["wheels"]]
            for offer in content["offers"]
        }
        # Pins become a file of requirements for pip, and names in the cache.
        if not all(
            _PIN.fullmatch(f"{p.requirement} {p.sha256}") for o in offers.values() for p in o
        ):
            raise ValueError
        return offers if content["platform"] == browser.platforms()[0] else {}
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{shown(path)} is damaged. {_FIX}") from None


def _named(file: Path, entry: str) -> str:
    try:
        requirement = Requirement(entry.strip())
    except InvalidRequirement:
        requirement = None
    if not requirement or requirement.url:
        raise _refusal(file, entry)
    requirement.name = canonicalize_name(requirement.name)
    return str(requirement)


def _local(file: Path, entry: str) -> tuple[Path, Pin]:
    path = (file.parent / entry).absolute()
    try:
        return path, pin_of(path)
    except (OSError, InvalidWheelFilename):
        raise _refusal(file, entry) from None


def _refusal(file: Path, entry: str) -> InputError:
    return InputError(
        f"{shown(file)}: packages: {entry!r} is neither a package nor a wheel file that is there. "
        'Write a name ("numpy"), a name and a version ("numpy>=2"), or the path from this file '
        "to a wheel, under the name that it was built with."
    )
