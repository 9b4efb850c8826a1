"""The leak audit's stored results, held against the raw lines with no history table and no SQL.

Here a row leaks when any later line gives its customer another value than they had at its date.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofbox.figures import Stored
from proofbox.request import Request, Results
from proofbox.retail.rebuild_labs.lines import Bools, Codes, Lines
from proofbox.retail.rebuild_labs.rows import RebuiltShop, date, rebuild_shop

THRESHOLD = 0.01
PRICE = "first_product_price"


class Track(NamedTuple):
    """A field as each line leaves it."""

    owner: Codes  # by line: the customer, or the product
    value: NDArray[Any]  # by line
    owner_of: Codes  # by customer


def compare(results: Results, request: Request) -> Iterator[Stored]:
    shop = rebuild_shop(results, request)
    tracks = _tracks(shop.lines)
    replays = {name: _replay(shop, track) for name, track in tracks.items()}
    fields = {name: _field(shop, name, tracks[name], *replays[name]) for name in tracks}
    unknown = dict.fromkeys(("changed_keys", "leaked_rows", "leak_rate", "differing_rows"))
    fields["newsletter"] = {**fields["has_returned"], **unknown, "verdict": "INVESTIGATE"}
    moved = shop.train.customer[replays["country"][0]].tolist() if "country" in tracks else []
    yield Stored("data", results["data"], shop.data)
    yield Stored("task", results["task"], shop.task())
    yield Stored("threshold", results["threshold"], THRESHOLD)
    yield Stored("fields", results["fields"], fields)
    yield Stored("sample", results["sample"], _sample(shop, tracks, sorted(set(moved))[:4]))


def _tracks(lines: Lines) -> dict[str, Track]:
    everyone = np.arange(lines.customer.max() + 1, dtype=np.int32)
    first_product = np.zeros_like(everyone)
    customers, first_lines = np.unique(lines.customer, return_index=True)
    first_product[customers] = lines.stock_code[first_lines]
    purchases = np.flatnonzero(~lines.is_return)
    pairs = lines.customer[purchases].astype(np.int64) << 32 | lines.invoice[purchases]
    opens_order = np.zeros_like(lines.is_return)
    opens_order[purchases[np.unique(pairs, return_index=True)[1]]] = True
    orders = _so_far(lines.customer, opens_order)
    values: dict[str, NDArray[Any]] = {
        "has_returned": _so_far(lines.customer, lines.is_return) > 0,
        "loyalty_tier": np.digitize(orders, [2, 5]),
        "order_count": orders,
        "last_active_year": lines.time.astype("datetime64[Y]").astype(int) + 1970,
    }
    if lines.country is not None:
        codes, counts = np.unique(lines.country, return_counts=True)
        values |= {"country": lines.country, "is_domestic": lines.country == codes[counts.argmax()]}
    tracks = {name: Track(lines.customer, value, everyone) for name, value in values.items()}
    return tracks | {PRICE: Track(lines.stock_code, lines.price, first_product)}


def _so_far(customer: Codes, happens: Bools) -> NDArray[np.intp]:
    """By line, how often it has happened to that customer, the line itself included."""
    marks = customer.astype(np.int64) << 32 | np.arange(len(customer))
    events = np.sort(marks[happens])
    return np.searchsorted(events, marks, "right") - np.searchsorted(events, marks >> 32 << 32)


def _state(track: Track, lines: int) -> NDArray[Any]:
    """By owner, the value after so many lines."""
    last = np.zeros(track.owner.max() + 1, np.intp)
    np.maximum.at(last, track.owner[:lines], np.arange(lines))
    return track.value[last]


def _replay(shop: RebuiltShop, track: Track) -> tuple[Bools, Bools]:
    """By training row: whether it leaks, and whether it really differs."""
    today = _state(track, len(track.owner))
    leaks, differs = [], []
    for cutoff, month in zip(shop.train.cutoffs, shop.train.months, strict=True):
        seen = int(np.searchsorted(shop.lines.time, cutoff, "right"))
        then, later = _state(track, seen), track.owner[seen:]
        moved = np.bincount(later[track.value[seen:] != then[later]], minlength=len(then)) > 0
        owners = track.owner_of[shop.train.customer[month]]
        leaks.append(moved[owners])
        differs.append((then != today)[owners])
    return np.concatenate(leaks), np.concatenate(differs)


def _field(shop: RebuiltShop, name: str, track: Track, leaks: Bools, differs: Bools) -> Results:
    in_model, rebuilt = name != "last_active_year", name == "order_count"
    today = _state(track, len(track.owner))
    return {
        "in_model": in_model,
        "rebuilt": rebuilt,
        "changed_keys": len(np.unique(track.owner[track.value != today[track.owner]])),
        "verdict": "FIX" if in_model and not rebuilt and leaks.mean() >= THRESHOLD else "GO",
        "rows": len(shop.train.customer),
        "leaked_rows": int(leaks.sum()),
        "leak_rate": float(leaks.mean()),
        "differing_rows": int(differs.sum()),
    }


def _sample(shop: RebuiltShop, tracks: dict[str, Track], movers: list[int]) -> Results:
    rest = np.setdiff1d(shop.train.customer, movers)
    ids = shop.shown_ids([*movers, *rest[:: len(rest) // 8 or 1][:8]])
    products: dict[int, str] = {}
    customers = []
    for code, shown in ids.items():
        product = products.setdefault(tracks[PRICE].owner_of[code], f"P{len(products) + 1}")
        first_row = date(shop.train.cutoff[shop.train.customer == code].min())
        customers.append({"id": shown, "first_row": first_row, "product": product})
    changes: dict[str, list[list[Any]]] = {
        name: [
            [shown, *change]
            for owner, shown in (products if name == PRICE else ids).items()
            for change in _log(shop, track, owner)
        ]
        for name, track in tracks.items()
    }
    for change in changes["loyalty_tier"]:
        change[2] = ("bronze", "silver", "gold")[change[2]]
    numbered: dict[int, str] = {}
    for change in changes.get("country", []):
        if shop.data["public"] and shop.raw.country and change[2] >= 0:
            change[2] = str(shop.raw.country.names[change[2]])
        else:
            change[2] = numbered.setdefault(change[2], f"country {len(numbered) + 1}")
    return {"movers": len(movers), "customers": customers, "changes": changes}


def _log(shop: RebuiltShop, track: Track, owner: int) -> list[list[Any]]:
    """The time and value of an owner's last change between each two training dates, and after."""
    theirs = track.owner == owner
    last: dict[int, list[Any]] = {}
    before = None
    for time, value in zip(shop.lines.time[theirs], track.value[theirs].tolist(), strict=True):
        if value != before:
            last[int((shop.train.cutoffs < time).sum())] = [str(time.item()), value]
        before = value
    return list(last.values())
