"""The leak audit's stored results, held against the raw lines with no history table and no SQL.

Here a row leaks when any later line gives its customer another value than they had at its date.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.figures import Stored
from proofbox.request import Request, Results
from proofbox.retail.rebuild_labs.lines import Bools
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, date, rebuild_dataset

from .rebuild_lab_tracks import PRICE, Track, tracks_of

THRESHOLD = 0.01


def compare(results: Results, request: Request) -> Iterator[Stored]:
    dataset = rebuild_dataset(results, request)
    tracks = tracks_of(dataset)
    replays = {name: _replay(dataset, track) for name, track in tracks.items()}
    fields = {name: _field(dataset, name, tracks[name], *replays[name]) for name in tracks}
    unknown = dict.fromkeys(("changed_keys", "leaked_rows", "leak_rate", "differing_rows"))
    fields["newsletter"] = {**fields["has_returned"], **unknown, "verdict": "INVESTIGATE"}
    shown = tracks_of(dataset.made_up) if dataset.made_up else tracks
    yield Stored("data", results["data"], dataset.data)
    yield Stored("task", results["task"], dataset.task())
    yield Stored("threshold", results["threshold"], THRESHOLD)
    yield Stored("fields", results["fields"], fields)
    yield Stored(
        "sample", results["sample"], _sample(dataset.shown, {name: shown[name] for name in tracks})
    )


def _state(track: Track, lines: int) -> NDArray[Any]:
    """By owner, the value after so many lines."""
    last = np.zeros(track.owner.max() + 1, np.intp)
    np.maximum.at(last, track.owner[:lines], np.arange(lines))
    return track.value[last]


def _replay(dataset: RebuiltDataset, track: Track) -> tuple[Bools, Bools]:
    """By training row: whether it leaks, and whether it really differs."""
    today = _state(track, len(track.owner))
    leaks, differs = [], []
    for cutoff, month in zip(dataset.train.cutoffs, dataset.train.months, strict=True):
        seen = int(np.searchsorted(dataset.lines.time, cutoff, "right"))
        then, later = _state(track, seen), track.owner[seen:]
        moved = np.bincount(later[track.value[seen:] != then[later]], minlength=len(then)) > 0
        owners = track.owner_of[dataset.train.customer[month]]
        leaks.append(moved[owners])
        differs.append((then != today)[owners])
    return np.concatenate(leaks), np.concatenate(differs)


def _field(
    dataset: RebuiltDataset, name: str, track: Track, leaks: Bools, differs: Bools
) -> Results:
    in_model, rebuilt = name != "last_active_year", name == "order_count"
    today = _state(track, len(track.owner))
    return {
        "in_model": in_model,
        "rebuilt": rebuilt,
        "changed_keys": len(np.unique(track.owner[track.value != today[track.owner]])),
        "verdict": "FIX" if in_model and not rebuilt and leaks.mean() >= THRESHOLD else "GO",
        "rows": len(dataset.train.customer),
        "leaked_rows": int(leaks.sum()),
        "leak_rate": float(leaks.mean()),
        "differing_rows": int(differs.sum()),
    }


def _sample(dataset: RebuiltDataset, tracks: dict[str, Track]) -> Results:
    known = np.unique(dataset.train.customer)
    for track in tracks.values():
        known = known[track.is_known[known]]
    movers = known[:0]
    if "country" in tracks:
        leaks, _ = _replay(dataset, tracks["country"])
        movers = np.intersect1d(dataset.train.customer[leaks], known)[:4]
    rest = np.setdiff1d(known, movers)
    ids = dataset.shown_ids([*movers, *rest[:: len(rest) // 8 or 1][:8]])
    products: dict[int, str] = {}
    customers = []
    for code, shown in ids.items():
        product = ""
        if PRICE in tracks:
            product = products.setdefault(tracks[PRICE].owner_of[code], f"P{len(products) + 1}")
        first_row = date(dataset.train.cutoff[dataset.train.customer == code].min())
        customers.append({"id": shown, "first_row": first_row, "product": product})
    changes: dict[str, list[list[Any]]] = {
        name: [
            [shown, *change]
            for owner, shown in (products if name == PRICE else ids).items()
            for change in _log(dataset, track, owner)
        ]
        for name, track in tracks.items()
    }
    for change in changes.get("loyalty_tier", []):
        change[2] = ("bronze", "silver", "gold")[change[2]]
    numbered: dict[int, str] = {}
    for change in changes.get("country", []):
        if dataset.data["public"] and dataset.raw.country:
            change[2] = str(dataset.raw.country.names[change[2]])
        else:
            change[2] = numbered.setdefault(change[2], f"country {len(numbered) + 1}")
    return {"movers": len(movers), "customers": customers, "changes": changes}


def _log(dataset: RebuiltDataset, track: Track, owner: int) -> list[list[Any]]:
    """The time and value of an owner's last change between each two training dates, and after."""
    theirs = track.owner == owner
    last: dict[int, list[Any]] = {}
    before = None
    for time, value in zip(dataset.lines.time[theirs], track.value[theirs].tolist(), strict=True):
        if value != before:
            last[int((dataset.train.cutoffs < time).sum())] = [str(time.item()), value]
        before = value
    return list(last.values())
