"""What a command hands to a lesson's lab, and to the rebuild of that lab."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofbox.wording import counted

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


def caveat(results: Results) -> str:
    """What a page must say of results whose lab was asked for less than a full run."""
    seeds = results.get("seeds")
    if not isinstance(seeds, int) or seeds >= FULL_SEEDS:
        return ""
    return (
        f"This is a trial run with {counted(seeds, 'seed')}, where the full lab has {FULL_SEEDS}. "
        "Its figures and verdicts may change."
    )
