"""A shop's orders made ready for the labs: cleaned lines, the task's rows and their features."""

import functools
import sys
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from proofbox.request import Request
from proofbox.retail.labs.cleaning import kept_lines, line_table
from proofbox.retail.labs.features import FEATURES, NEEDS, Floats, History
from proofbox.retail.labs.summary import summary
from proofbox.retail.labs.task import Split, day, make_splits, splits_at
from proofbox.retail.orders.identity import describe
from proofbox.retail.orders.made_up import made_up_lines
from proofbox.retail.orders.raw import RawLines, read_raw


@dataclass(frozen=True)
class Dataset:
    raw: RawLines
    lines: pd.DataFrame
    data: dict[str, Any]  # the "data" entry of the stored results
    horizon: np.timedelta64
    train: Split
    valid: Split
    test: Split
    history: History
    made_up: Dataset | None = None

    @property
    def shown(self) -> Dataset:
        """The only customers whose records may be stored. All else must be a shop-wide figure."""
        return self.made_up or self

    @property
    def feature_names(self) -> list[str]:
        return [name for name in FEATURES if NEEDS.get(name) not in self.raw.missing]

    def features(self, split: Split, lag_hours: int = 0) -> Floats:
        table = self.history.features(split.customer, split.cutoff - np.timedelta64(lag_hours, "h"))
        return table.compress(np.isin(FEATURES, self.feature_names), axis=1)

    def task(self) -> dict[str, Any]:
        """The "task" entry of the stored results."""
        return {
            "horizon_days": self.raw.settings.horizon_days,
            "features": self.feature_names,
            "train": self.train.summary(),
            "valid": self.valid.summary(),
            "test": self.test.summary(),
            "scored_cutoffs": [day(self.test.cutoffs[month]) for month in self.test.scored()],
        }


def load_dataset(request: Request) -> Dataset:
    return _prepare(read_raw(request))


@functools.lru_cache(maxsize=1)
def _prepare(raw: RawLines) -> Dataset:
    kept = kept_lines(raw)
    lines = line_table(raw, kept)
    print(summary(raw, lines), file=sys.stderr)
    horizon = np.timedelta64(raw.settings.horizon_days, "D")
    train, valid, test = make_splits(lines, horizon)
    data = describe(raw, kept, test.cutoffs[-1] + horizon, raw.settings.real_records)
    real = Dataset(raw, lines, data, horizon, train, valid, test, History(lines))
    if not data.get("made_up"):
        return real
    print("The lessons will show customers who are made up, and none of yours.", file=sys.stderr)
    return replace(real, made_up=_made_up(real, kept))


def _made_up(real: Dataset, kept: NDArray[np.intp]) -> Dataset:
    """At the real cutoffs, up to the last that is scored, where the boxes stand."""
    tested = real.test.cutoffs[: real.test.scored()[-1] + 1]
    raw = made_up_lines(real.raw, kept, real.train.cutoffs, tested[-1], real.horizon)
    lines = line_table(raw, kept_lines(raw))
    cutoffs = real.train.cutoffs, real.valid.cutoffs, tested
    train, valid, test = splits_at(cutoffs, lines, real.horizon)
    return Dataset(raw, lines, real.data, real.horizon, train, valid, test, History(lines))
