"""The cleaned lines and the task's rows, for the data that made some stored results."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from proofbox.plumbing.errors import InputError
from proofbox.request import Request, Results
from proofbox.retail.orders.identity import describe
from proofbox.retail.orders.made_up import made_up_lines
from proofbox.retail.orders.raw import RawLines, read_raw
from proofbox.retail.rebuild_labs.lines import Bools, Codes, Floats, Lines, Times, clean

LATER_KEYS = ("real_records", "missing", "dates_only")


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
class RebuiltDataset:
    raw: RawLines
    lines: Lines
    data: dict[str, Any]
    horizon_days: int
    train: Rows
    valid: Rows
    test: Rows
    made_up: RebuiltDataset | None = None

    @property
    def shown(self) -> RebuiltDataset:
        return self if self.made_up is None else self.made_up

    @property
    def features(self) -> list[str]:
        frequency = [] if "invoice" in self.raw.missing else ["frequency"]
        products = [] if "stock_code" in self.raw.missing else ["products"]
        return ["recency", *frequency, "money", "return_share", "tenure", *products]

    def table(self, columns: dict[str, Floats]) -> Floats:
        return np.column_stack([columns[name] for name in self.features])

    def task(self) -> dict[str, Any]:
        return {
            "horizon_days": self.horizon_days,
            "features": self.features,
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


def rebuild_dataset(results: Results, request: Request) -> RebuiltDataset:
    raw = read_raw(request)
    horizon = results.get("task", {}).get("horizon_days", raw.settings.horizon_days)
    stored = results["data"]
    dataset = _rebuild(raw, horizon, real_records=not stored.get("made_up"))
    if dataset is None or any(
        dataset.data[key] != stored[key] for key in ("digest", "return_rule")
    ):
        raise InputError(
            f"The stored results were made from other data ({stored['name']}), or with another "
            f"return rule, or by a release that read these files otherwise. Pass the files and "
            f"settings that made them, or run `lab` on these."
        )
    if "made_up" not in stored and "real_records" not in stored:
        # The public shop, or results from before there was a choice, which say less of their data.
        said = {key: dataset.data[key] for key in dataset.data if key not in LATER_KEYS}
        return replace(dataset, data=said) if said != dataset.data else dataset
    return dataset


@functools.lru_cache(maxsize=1)
def _rebuild(raw: RawLines, days: int, real_records: bool) -> RebuiltDataset | None:
    lines = clean(raw)
    horizon = np.timedelta64(days, "D")
    first, last = lines.time[[0, -1]].astype("datetime64[M]")
    month = np.timedelta64(1, "M")
    starts = np.arange(first, last + month, month)[3:].astype(lines.time.dtype)
    cutoffs = starts[starts + horizon <= lines.time[-1]]
    if len(cutoffs) <= 8:
        return None
    parts = cutoffs[:-8], cutoffs[-8:-5], cutoffs[-5:]
    train, valid, test = (_rows(lines, part, horizon) for part in parts)
    described = describe(raw, lines.place, cutoffs[-1] + horizon, real_records)
    real = RebuiltDataset(raw, lines, described, days, train, valid, test)
    if "made_up" not in described or not test.scored:
        return real
    shown_at = test.cutoffs[test.scored[-1]]
    raw = made_up_lines(raw, lines.place, train.cutoffs, shown_at, horizon)
    lines = clean(raw)
    train, valid, test = (_rows(lines, part[part <= shown_at], horizon) for part in parts)
    return replace(real, made_up=RebuiltDataset(raw, lines, described, days, train, valid, test))


def _rows(lines: Lines, cutoffs: Times, horizon: np.timedelta64) -> Rows:
    first_lines = np.sort(np.unique(lines.customer, return_index=True)[1])
    known = [lines.customer[first_lines[lines.time[first_lines] < cutoff]] for cutoff in cutoffs]
    labels = [
        np.isin(customers, lines.buyers(cutoff, cutoff + horizon))
        for cutoff, customers in zip(cutoffs, known, strict=True)
    ]
    cutoff = np.repeat(cutoffs, [len(customers) for customers in known])
    return Rows(cutoffs, cutoff, np.concatenate(known), np.concatenate(labels))
