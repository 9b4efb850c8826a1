"""A shop made ready for the labs: its cleaned lines, the task's rows and their features."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from proofbox.request import Request
from proofbox.retail.labs.cleaning import kept_lines, line_table
from proofbox.retail.labs.features import FEATURES, Floats, History
from proofbox.retail.labs.task import Split, day, make_splits
from proofbox.retail.orders.identity import describe
from proofbox.retail.orders.raw import RawLines, read_raw


@dataclass(frozen=True)
class Shop:
    raw: RawLines
    lines: pd.DataFrame
    data: dict[str, Any]  # the "data" entry of the stored results
    horizon: np.timedelta64
    train: Split
    valid: Split
    test: Split
    history: History

    def features(self, split: Split, lag_hours: int = 0) -> Floats:
        return self.history.features(split.customer, split.cutoff - np.timedelta64(lag_hours, "h"))

    def task(self) -> dict[str, Any]:
        """The "task" entry of the stored results."""
        return {
            "horizon_days": self.raw.settings.horizon_days,
            "features": list(FEATURES),
            "train": self.train.summary(),
            "valid": self.valid.summary(),
            "test": self.test.summary(),
            "scored_cutoffs": [day(self.test.cutoffs[month]) for month in self.test.scored()],
        }


def load_shop(request: Request) -> Shop:
    return _prepare(read_raw(request))


@functools.lru_cache(maxsize=1)
def _prepare(raw: RawLines) -> Shop:
    kept = kept_lines(raw)
    lines = line_table(raw, kept)
    horizon = np.timedelta64(raw.settings.horizon_days, "D")
    train, valid, test = make_splits(lines, horizon)
    described = describe(raw, kept, test.cutoffs[-1] + horizon)
    return Shop(raw, lines, described, horizon, train, valid, test, History(lines))
