"""What a command hands to a lesson's lab, and to the rebuild of that lab."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

Results = dict[str, Any]
FULL_SEEDS = 20


@dataclass(frozen=True)
class Request:
    """Hashable, so that lessons which read the same data can share the work."""

    data: tuple[Path, ...] = ()  # files or folders; none means the lab's own default
    settings: Path | None = None
    seeds: int = FULL_SEEDS
    dask: str | None = None  # a scheduler's address
    full: bool = False  # rebuild every seed and interval, not seed 0 alone
