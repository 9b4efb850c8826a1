"""From the lists of packages in an author's files to what the site offers."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import SHIPPED_LESSONS, shown
from proofbox.runtime.packages import browser
from proofbox.runtime.packages.lock import LOCK_NAME, Lock, read_lock
from proofbox.runtime.packages.pins import Pin, fetch, pin_of, resolve
from proofbox.runtime.packages.pip import PipError
from proofbox.runtime.packages.wheel import Package, package_of


@dataclass(frozen=True)
class Offer:
    packages: tuple[Package, ...] = ()
    to_write: Mapping[Path, str] = field(default_factory=dict)  # the lock, for `build`


def offer_of(lists: Mapping[Path, Sequence[str]], folder: Path) -> Offer:
    """Each list is given under the file that holds it. The author's lock is in `folder`."""
    entries = [(file, entry.strip()) for file, listed in lists.items() for entry in listed]
    if not entries:
        return Offer()
    own = dict(_own(file, entry) for file, entry in entries if entry.endswith(".whl"))
    named = {_named(file, entry) for file, entry in entries if not entry.endswith(".whl")}
    files = list(dict.fromkeys(file for file, _ in entries))
    try:
        lock = _lock(tuple(sorted(named)), own, folder)
        packages = tuple(package_of(own.get(pin) or fetch(pin), pin in own) for pin in lock.wheels)
    except PipError as error:
        raise InputError(f"{' and '.join(map(shown, _authors(files) or files))}: {error}") from None
    return Offer(packages, {folder / LOCK_NAME: lock.text()} if _authors(files) else {})


def _authors(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if not any(map(file.is_relative_to, SHIPPED_LESSONS))]


def _lock(named: tuple[str, ...], own: Mapping[Pin, Path], folder: Path) -> Lock:
    """The author's lock, or for want of one the shipped course's, if it fits. Else a new one."""
    paths = (Path(os.path.relpath(path, folder)).as_posix() for path in own.values())
    platform, packages = browser.platforms()[0], (*named, *sorted(paths))
    files = [place / LOCK_NAME for place in (folder, *SHIPPED_LESSONS)]
    locks = [read_lock(file) for file in files if file.is_file()]
    for lock in locks[:1]:
        if (lock.platform, lock.packages) == (platform, packages) and set(own) <= set(lock.wheels):
            return lock
    known = {pin.name: pin for lock in reversed(locks) for pin in lock.wheels}
    known |= {pin.name: pin for pin in own}
    return Lock(platform, packages, resolve(named, tuple(own.items()), tuple(known.values())))


def _named(file: Path, entry: str) -> str:
    try:
        requirement = Requirement(entry)
    except InvalidRequirement:
        raise _refusal(file, entry) from None
    if requirement.url:
        raise _refusal(file, entry)
    requirement.name = canonicalize_name(requirement.name)
    return str(requirement)


def _own(file: Path, entry: str) -> tuple[Pin, Path]:
    path = (file.parent / entry).absolute()
    try:
        return pin_of(path), path
    except OSError, InvalidWheelFilename:
        raise _refusal(file, entry) from None


def _refusal(file: Path, entry: str) -> InputError:
    return InputError(
        f"{shown(file)}: {entry!r} is neither a package nor a wheel file that is there. Write a "
        'name ("numpy"), a name and a version ("numpy>=2"), or the path from this file to a '
        "wheel, under the name that it was built with."
    )
