"""The task: at the start of each month, which known customers will buy within the horizon?"""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from proofbox.plumbing.errors import InputError

WARM_UP_MONTHS = 3
FEWEST_TRAIN_MONTHS = 4
VALID_MONTHS = 3
TEST_MONTHS = 5
MONTH = np.timedelta64(1, "M")
LONGEST_SILENCE = np.timedelta64(366, "D")


@dataclass(frozen=True)
class Split:
    """Rows, cutoff by cutoff: one for each customer seen by then, in order of first appearance."""

    cutoffs: NDArray[np.datetime64]
    months: tuple[slice, ...]
    cutoff: NDArray[np.datetime64]
    customer: NDArray[np.int32]
    label: NDArray[np.bool_]

    def scored(self) -> list[int]:
        """The months that have a ranking to score: some customers buy and some do not."""
        return [i for i, rows in enumerate(self.months) if len(np.unique(self.label[rows])) == 2]

    def summary(self) -> dict[str, Any]:
        return {
            "cutoffs": [day(cutoff) for cutoff in self.cutoffs],
            "rows_by_month": [month.stop - month.start for month in self.months],
            "buyers_by_month": [int(self.label[month].sum()) for month in self.months],
            "rows": len(self.label),
            "buy_rate": float(self.label.mean()),
        }


def day(time: np.datetime64) -> str:
    return str(time.astype("datetime64[D]"))


def make_splits(lines: pd.DataFrame, horizon: np.timedelta64) -> tuple[Split, Split, Split]:
    """Train, valid and test."""
    cutoffs = _cutoffs(lines["time"].to_numpy(), horizon)
    parts = np.split(cutoffs, [-VALID_MONTHS - TEST_MONTHS, -TEST_MONTHS])
    train, valid, test = splits_at(parts, lines, horizon)
    for name, split in (("training", train), ("test", test)):
        if not split.scored():
            raise InputError(
                f"No {name} month ({day(split.cutoffs[0])} to {day(split.cutoffs[-1])}) has both "
                f"known customers who buy again and some who do not, so there is nothing to "
                f"predict. Check the customer ids and the return rule, or change horizon_days."
            )
    return train, valid, test


def splits_at(
    parts: Iterable[NDArray[np.datetime64]], lines: pd.DataFrame, horizon: np.timedelta64
) -> list[Split]:
    """A split for each run of cutoffs."""
    arrivals = lines.drop_duplicates("customer")
    purchases = lines.loc[~lines["is_return"], ["time", "customer"]]
    return [_split(cutoffs, arrivals, purchases, horizon) for cutoffs in parts]


def _cutoffs(times: NDArray[np.datetime64], horizon: np.timedelta64) -> NDArray[np.datetime64]:
    _refuse_stray_dates(times)
    first = times[0].astype("datetime64[M]") + WARM_UP_MONTHS * MONTH
    last = (times[-1] - horizon).astype("datetime64[M]")
    needed = FEWEST_TRAIN_MONTHS + VALID_MONTHS + TEST_MONTHS
    soonest_last = first + (needed - 1) * MONTH
    if last < soonest_last:
        raise InputError(
            f"The orders run from {day(times[0])} to {day(times[-1])}, which is too short. "
            f"The labs need {WARM_UP_MONTHS + needed - 1} months and then {horizon}: from that "
            f"start, orders up to {day(soonest_last + horizon)}. Export a longer history."
        )
    return np.arange(first, last + MONTH, MONTH).astype(times.dtype)


def _refuse_stray_dates(times: NDArray[np.datetime64]) -> None:
    """The cutoffs follow from the first and last dates, so one mistyped year would move them."""
    for gap in np.flatnonzero(np.diff(times) > LONGEST_SILENCE):
        raise InputError(
            f"There is no order between {day(times[gap])} and {day(times[gap + 1])}, so one of "
            f"those dates may be mistyped. Mend it, or remove the lines on one side of the gap."
        )


def _split(
    cutoffs: NDArray[np.datetime64],
    arrivals: pd.DataFrame,
    purchases: pd.DataFrame,
    horizon: np.timedelta64,
) -> Split:
    sizes = np.searchsorted(arrivals["time"].to_numpy(), cutoffs)
    customers = [arrivals["customer"].to_numpy()[:size] for size in sizes]
    windows = np.searchsorted(purchases["time"].to_numpy(), [cutoffs, cutoffs + horizon]).T
    buyers = [purchases["customer"].to_numpy()[start:stop] for start, stop in windows]
    bounds = itertools.pairwise([0, *np.cumsum(sizes).tolist()])
    return Split(
        cutoffs,
        tuple(slice(start, stop) for start, stop in bounds),
        np.repeat(cutoffs, sizes),
        np.concatenate(customers),
        np.concatenate([np.isin(*month) for month in zip(customers, buyers, strict=True)]),
    )
