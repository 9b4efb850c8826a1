"""From requirements to the exact wheels that meet them, and from those to files."""

import functools
import hashlib
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import parse_wheel_filename

from proofbox.plumbing.cache import cached_folder
from proofbox.runtime.packages import pip


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    file: str
    sha256: str

    @property
    def requirement(self) -> str:
        return f"{self.name}=={self.version}"


def pin_of(wheel: Path) -> Pin:
    name, version, *_ = parse_wheel_filename(wheel.name)
    return Pin(name, str(version), wheel.name, hashlib.sha256(wheel.read_bytes()).hexdigest())


@functools.cache  # `serve` asks at each save, until a build passes and the lock is written
def resolve(
    named: tuple[str, ...], own: tuple[tuple[Pin, Path], ...], known: tuple[Pin, ...]
) -> tuple[Pin, ...]:
    """The versions that are `known` stay, unless the requirements rule one out."""
    requirements = [*named, *(str(path) for _, path in own)]
    print("Choosing versions of the packages ...", file=sys.stderr)
    with TemporaryDirectory() as work:
        folder, constraints = Path(work, "wheels"), Path(work, "constraints.txt")
        constraints.write_text("\n".join(pin.requirement for pin in known))
        try:
            wheels = pip.download(folder, f"--constraint={constraints}", *requirements)
        except pip.PipError:
            if not known:
                raise
            wheels = pip.download(folder, *requirements)
        return tuple(map(_kept, wheels))


def fetch(pin: Pin) -> Path:
    def download(folder: Path) -> None:
        print(f"Fetching {pin.name} {pin.version} (first run only) ...", file=sys.stderr)
        listed = folder / "requirements.txt"
        listed.write_text(f"{pin.requirement} --hash=sha256:{pin.sha256}")
        pip.download(folder, "--no-deps", f"--requirement={listed}")

    return next(cached_folder("wheels", pin.sha256, download).glob("*.whl"))


def _kept(wheel: Path) -> Pin:
    def keep(folder: Path) -> None:
        shutil.copy(wheel, folder)

    pin = pin_of(wheel)
    cached_folder("wheels", pin.sha256, keep)
    return pin
