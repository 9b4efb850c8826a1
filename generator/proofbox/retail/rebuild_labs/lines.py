"""Cleaning the raw lines."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from proofbox.retail.orders.raw import RawLines

type Floats = NDArray[np.float64]
type Bools = NDArray[np.bool_]
type Codes = NDArray[np.int32]
type Times = NDArray[np.datetime64]


@dataclass(frozen=True)
class Lines:
    place: NDArray[np.intp]  # among the raw lines
    time: Times
    customer: Codes
    invoice: Codes
    stock_code: Codes
    country: Codes | None
    price: Floats
    amount: Floats
    is_return: Bools

    def between(self, start: np.datetime64, stop: np.datetime64) -> slice:
        return slice(*np.searchsorted(self.time, [start, stop]).tolist())

    def buyers(self, start: np.datetime64, stop: np.datetime64) -> Codes:
        window = self.between(start, stop)
        return self.customer[window][~self.is_return[window]]


def clean(raw: RawLines) -> Lines:
    place = np.flatnonzero((raw.customer.codes >= 0) & ~_copied(raw))
    place = place[np.argsort(raw.invoice.codes[place], kind="stable")]
    place = place[np.argsort(raw.time[place], kind="stable")]
    return Lines(
        place,
        raw.time[place],
        raw.customer.codes[place],
        raw.invoice.codes[place],
        raw.stock_code.codes[place],
        raw.country.codes[place] if raw.country else None,
        raw.price[place],
        raw.amount[place],
        raw.is_return[place],
    )


def _copied(raw: RawLines) -> Bools:
    """A sheet's line is a copy until that sheet has had it more often than any sheet before."""
    known = np.flatnonzero(raw.customer.codes >= 0)
    invoices, sheets = raw.invoice.codes[known], raw.sheet[known]
    first_sheet = np.full(len(raw.invoice.names), sheets.max())
    np.minimum.at(first_sheet, invoices, sheets)
    shared = known[np.isin(invoices, invoices[sheets > first_sheet[invoices]])]
    days = raw.time[shared].astype("datetime64[D]").astype(int)
    texts = [column.codes[shared] for column in (raw.invoice, raw.customer, raw.stock_code)]
    amounts = np.where(raw.stock_code.codes[shared] < 0, np.round(raw.amount[shared], 6), 0)
    keys = zip(days.tolist(), amounts.tolist(), *(codes.tolist() for codes in texts), strict=True)
    kept: Counter[object] = Counter()
    in_sheet: Counter[object] = Counter()
    copied = np.zeros(len(raw.sheet), bool)
    for place, sheet, key in zip(shared, raw.sheet[shared].tolist(), keys, strict=True):
        in_sheet[sheet, key] += 1
        if in_sheet[sheet, key] > kept[key]:
            kept[key] += 1
        else:
            copied[place] = True
    return copied
