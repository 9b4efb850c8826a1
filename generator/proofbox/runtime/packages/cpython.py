"""The same packages for the author's Python, in which the check runs everything a second time."""

import functools
import platform
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.runtime.packages import pip
from proofbox.runtime.packages.wheel import Package


@dataclass(frozen=True)
class InCPython:
    path: tuple[str, ...]  # to go first on sys.path
    notices: tuple[str, ...]  # one for each package whose version is not the learners'


@functools.cache
def in_cpython(packages: tuple[Package, ...]) -> InCPython:
    versions = _versions(metadata.distributions()) if packages else {}
    path: tuple[str, ...] = ()
    if not all(_will_do(package, versions.get(package.name)) for package in packages):
        path = (str(_installed(packages)),)
        versions |= _versions(metadata.distributions(path=list(path)))
    differing = [package for package in packages if versions.get(package.name) != package.version]
    return InCPython(path, tuple(_notice(each, versions.get(each.name)) for each in differing))


def _versions(distributions: Iterable[metadata.Distribution]) -> dict[str, str]:
    named = [each for each in distributions if each.name]
    return {canonicalize_name(each.name): each.version for each in reversed(named)}


def _will_do(package: Package, installed: str | None) -> bool:
    is_barred = platform.python_version() not in SpecifierSet(package.pythons)
    return bool(installed) and not package.is_local and (installed == package.version or is_barred)


def _installed(packages: tuple[Package, ...]) -> Path:
    # An index may hold a stranger's package under the name of the author's own, so none is asked.
    wanted = [
        package.wheel if package.is_local else f"{package.name}<={package.version}"
        for package in packages
        if not package.is_local or package.wheel.name.endswith("-any.whl")
    ]

    def install(folder: Path) -> None:
        print("Installing the packages for the check (first run only) ...", file=sys.stderr)
        try:
            if wanted:
                pip.install(folder, wanted)
        except pip.PipError as error:
            raise InputError(f"The check needs the packages in this Python too: {error}") from None

    key = digest(sys.version, sysconfig.get_platform(), *wanted)
    return cached_folder("cpython-packages", key, install)


def _notice(package: Package, version: str | None) -> str:
    found = f"uses {version}" if version else "lacks it"
    return (
        f"Learners get {package.name} {package.version}, which Python {platform.python_version()} "
        f"cannot install here, so the second run of the check {found}."
    )
