"""The cleaned lines and the task's rows, for the data that made some stored results."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from proofbox.plumbing.errors import InputError
from proofbox.request import Request, Results
from proofbox.retail.orders.identity import describe
from proofbox.retail.orders.raw import RawLines, read_raw
from proofbox.retail.rebuild_labs.lines import Bools, Codes, Lines, Times, clean

FEATURES = ["recency", "frequency", "money", "return_share", "tenure", "products"]


@dataclass(frozen=True)
class Rows:
    cutoffs: Times
    cutoff: Times
    customer: Codes
    label: Bools

    @functools.cached_property
    def months(self) -> list[Bools]:
        return [self.cutoff == cutoff for cutoff in self.cutoffs]

    @functools.cached_property
    def scored(self) -> list[int]:
        return [i for i, month in enumerate(self.months) if 0 < self.label[month].mean() < 1]

    def summary(self) -> dict[str, Any]:
        return {
            "cutoffs": [date(cutoff) for cutoff in self.cutoffs],
            "rows_by_month": [int(month.sum()) for month in self.months],
            "buyers_by_month": [int((month & self.label).sum()) for month in self.months],
            "rows": len(self.label),
            "buy_rate": int(self.label.sum()) / len(self.label),
        }


@dataclass(frozen=True, eq=False)
class RebuiltShop:
    raw: RawLines
    lines: Lines
    data: dict[str, Any]
    horizon_days: int
    train: Rows
    valid: Rows
    test: Rows

    def task(self) -> dict[str, Any]:
        return {
            "horizon_days": self.horizon_days,
            "features": FEATURES,
            **{name: getattr(self, name).summary() for name in ("train", "valid", "test")},
            "scored_cutoffs": [date(cutoff) for cutoff in self.test.cutoffs[self.test.scored]],
        }

    def shown_ids(self, customers: Iterable[int]) -> dict[int, str]:
        """Real ids in their order for the public shop; else running numbers, busiest first."""
        codes = sorted(map(int, customers))
        if self.data["public"]:
            return {code: str(self.raw.customer.names[code]) for code in codes}

        def busiest(code: int) -> tuple[int, int]:
            theirs = self.lines.customer == code
            return -int(theirs.sum()), int(theirs.argmax())

        return {code: str(n) for n, code in enumerate(sorted(codes, key=busiest), 1)}


def date(time: np.datetime64) -> str:
    return str(np.datetime_as_string(time, "D"))


def rebuild_shop(results: Results, request: Request) -> RebuiltShop:
    raw = read_raw(request)
    horizon = results.get("task", {}).get("horizon_days", raw.settings.horizon_days)
    shop = _rebuild(raw, horizon)
    stored = results["data"]
    if shop is None or any(shop.data[key] != stored[key] for key in ("digest", "return_rule")):
        raise InputError(
            f"The stored results were made from other data ({stored['name']}), or with another "
            f"return rule. Pass the files and settings that made them, or run `lab` on these."
        )
    return shop


@functools.lru_cache(maxsize=1)
def _rebuild(raw: RawLines, days: int) -> RebuiltShop | None:
    lines = clean(raw)
    horizon = np.timedelta64(days, "D")
    first, last = lines.time[[0, -1]].astype("datetime64[M]")
    starts = np.arange(first + 3, last + 1).astype(lines.time.dtype)
    cutoffs = starts[starts + horizon <= lines.time[-1]]
    if len(cutoffs) <= 8:
        return None
    parts = cutoffs[:-8], cutoffs[-8:-5], cutoffs[-5:]
    train, valid, test = (_rows(lines, part, horizon) for part in parts)
    described = describe(raw, lines.place, cutoffs[-1] + horizon)
    return RebuiltShop(raw, lines, described, days, train, valid, test)


def _rows(lines: Lines, cutoffs: Times, horizon: np.timedelta64) -> Rows:
    first_lines = np.sort(np.unique(lines.customer, return_index=True)[1])
    known = [lines.customer[first_lines[lines.time[first_lines] < cutoff]] for cutoff in cutoffs]
    labels = [
        np.isin(customers, lines.buyers(cutoff, cutoff + horizon))
        for cutoff, customers in zip(cutoffs, known, strict=True)
    ]
    cutoff = np.repeat(cutoffs, [len(customers) for customers in known])
    return Rows(cutoffs, cutoff, np.concatenate(known), np.concatenate(labels))
