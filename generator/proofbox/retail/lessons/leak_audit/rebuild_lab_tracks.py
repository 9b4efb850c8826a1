"""Each audited field, as every line leaves it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofbox.retail.rebuild_labs.lines import Bools, Codes, Lines
from proofbox.retail.rebuild_labs.rows import RebuiltDataset

PRICE = "first_product_price"


class Track(NamedTuple):
    owner: Codes  # by line: the customer, or the product
    value: NDArray[Any]  # by line
    owner_of: Codes  # by customer
    is_known: Bools  # by customer. One who is not has a value that never changes.


def tracks_of(dataset: RebuiltDataset) -> dict[str, Track]:
    lines = dataset.lines
    everyone = np.arange(lines.customer.max() + 1, dtype=np.int32)
    values: dict[str, NDArray[Any]] = {
        "has_returned": _so_far(lines.customer, lines.is_return) > 0,
        "last_active_year": lines.time.astype("datetime64[Y]").astype(int) + 1970,
    }
    if "invoice" not in dataset.raw.missing:
        purchases = np.flatnonzero(~lines.is_return)
        pairs = lines.customer[purchases].astype(np.int64) << 32 | lines.invoice[purchases]
        opens_order = np.zeros_like(lines.is_return)
        opens_order[purchases[np.unique(pairs, return_index=True)[1]]] = True
        orders = _so_far(lines.customer, opens_order)
        values |= {"loyalty_tier": np.digitize(orders, [2, 5]), "order_count": orders}
    tracks = {name: Track(lines.customer, v, everyone, everyone >= 0) for name, v in values.items()}
    tracks[PRICE] = _price_track(lines)
    if lines.country is not None and lines.country.max() >= 0:
        first = _first_known(lines.customer, lines.country)
        country = _carried(lines.customer, lines.country, first)
        home = np.bincount(lines.country[lines.country >= 0]).argmax()
        for name, value in (("country", country), ("is_domestic", country == home)):
            tracks[name] = Track(lines.customer, value, everyone, first >= 0)
    trained = np.unique(dataset.train.customer)
    return {name: t for name, t in tracks.items() if 2 * t.is_known[trained].sum() > len(trained)}


def _price_track(lines: Lines) -> Track:
    """Owner 0 stands for every line that lacks a product or a price."""
    product = np.where(np.isnan(lines.price), -1, lines.stock_code)
    arrival = lines.time[_first_known(lines.customer, np.arange(len(product)))]
    on_arrival = np.where(lines.time == arrival[lines.customer], product, -1)
    first = _first_known(lines.customer, on_arrival)
    return Track(product + 1, np.where(product < 0, 0, lines.price), first + 1, first >= 0)


def _first_known(customer: Codes, values: NDArray[Any]) -> NDArray[Any]:
    """By customer, their first value that is not -1."""
    known = np.flatnonzero(values >= 0)
    who, where = np.unique(customer[known], return_index=True)
    first = np.full(customer.max() + 1, -1)
    first[who] = values[known[where]]
    return first


def _carried(customer: Codes, values: Codes, first: Codes) -> Codes:
    """Each -1 gives way to that customer's value so far."""
    if values.min() >= 0:
        return values
    so_far, carried = first.tolist(), []
    for who, value in zip(customer.tolist(), values.tolist(), strict=True):
        if value >= 0:
            so_far[who] = value
        carried.append(so_far[who])
    return np.array(carried)


def _so_far(customer: Codes, happens: Bools) -> NDArray[np.intp]:
    """By line, how often it has happened to that customer, the line itself included."""
    marks = customer.astype(np.int64) << 32 | np.arange(len(customer))
    events = np.sort(marks[happens])
    return np.searchsorted(events, marks, "right") - np.searchsorted(events, marks >> 32 << 32)
