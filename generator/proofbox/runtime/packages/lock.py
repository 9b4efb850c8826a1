"""The lock: a course's list of packages, and the wheels that learners get for it."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.formats import require_format
from proofbox.plumbing.paths import shown
from proofbox.runtime.packages.pins import Pin

LOCK_NAME = "proofbox.lock"
FORMAT = 1
_FIX = "Restore it, or delete it to have the versions chosen again."
# A pin becomes a line of requirements for pip, and the name of a folder in the cache.
_PIN = re.compile(r"\w[\w.-]*==[\w.!+-]+ [0-9a-f]{64}")


@dataclass(frozen=True)
class Lock:
    platform: str
    packages: tuple[str, ...]
    wheels: tuple[Pin, ...]

    def text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2) + "\n"


def read_lock(path: Path) -> Lock:
    try:
        content = json.loads(read_text(path))
        require_format(shown(path), content, FORMAT, _FIX)
        wheels = tuple(Pin(**wheel) for wheel in content["wheels"])
        if not all(_PIN.fullmatch(f"{pin.requirement} {pin.sha256}") for pin in wheels):
            raise ValueError
        return Lock(content["platform"], tuple(content["packages"]), wheels)
    except ValueError, KeyError, TypeError:
        raise InputError(f"{shown(path)} is damaged. {_FIX}") from None
