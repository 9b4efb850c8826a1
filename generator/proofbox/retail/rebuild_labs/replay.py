"""Feature tables, from replaying the lines in time order and pausing at each moment."""

import functools
from array import array

import numpy as np
from numpy.typing import NDArray

from proofbox.plumbing.files import digest
from proofbox.retail.rebuild_labs.lines import Bools, Floats, Lines
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, Rows

type Columns = dict[str, Floats]


class Replay:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._size = int(lines.customer.max()) + 1
        days = lines.time.astype("datetime64[D]").astype(np.int64)
        self._first_line = np.unique(lines.customer, return_index=True)[1]
        self._counted = {
            "lines": np.ones(len(days), bool),
            "returns": lines.is_return,
            "frequency": _first_purchases(lines, lines.invoice),
            "frequency_v2": _first_purchases(lines, days - days[0]),
            "products": _first_purchases(lines, lines.stock_code),
        }
        self._balances = {
            "money": _kahan_sums(lines, self._counted["lines"]),
            "money_v2": _kahan_sums(lines, ~lines.is_return),
        }

    def columns(self, rows: Rows, lag_hours: int = 0) -> Columns:
        """The six features, and version 2 of money and frequency."""
        lines = self._lines
        counts = {name: np.zeros(self._size) for name in self._counted}
        last_line = np.full(self._size, -1)
        played, months = 0, []
        for cutoff, month in zip(rows.cutoffs, rows.months, strict=True):
            moment = cutoff - np.timedelta64(lag_hours, "h")
            new = np.arange(played, np.searchsorted(lines.time, moment))
            played += len(new)
            np.maximum.at(last_line, lines.customer[new], new)
            for name, counted in self._counted.items():
                counts[name] += np.bincount(lines.customer[new], counted[new], self._size)
            state = self._state(moment, last_line, counts)
            months.append({name: column[rows.customer[month]] for name, column in state.items()})
        return {name: np.concatenate([month[name] for month in months]) for name in months[0]}

    def _state(
        self, moment: np.datetime64, last_line: NDArray[np.intp], counts: Columns
    ) -> Columns:
        def days_since(line: NDArray[np.intp]) -> Floats:
            return (moment - self._lines.time[line]).astype(np.int64) / 86_400e6

        state = {
            **counts,
            **{name: balance[last_line] for name, balance in self._balances.items()},
            "return_share": counts["returns"] / np.maximum(counts["lines"], 1),
            "recency": days_since(last_line),
            "tenure": days_since(self._first_line),
        }
        return {name: np.where(last_line < 0, np.nan, column) for name, column in state.items()}


@functools.lru_cache(maxsize=2)
def replay_of(dataset: RebuiltDataset) -> Replay:
    return Replay(dataset.lines)


def digest_of(features: Floats) -> str:
    return digest(np.where(np.isnan(features), np.inf, features + 0.0).tobytes())


def _first_purchases(lines: Lines, values: NDArray[np.integer]) -> Bools:
    """The purchase lines on which a customer has a known value for the first time."""
    bought = np.flatnonzero(~lines.is_return & (values >= 0))
    pairs = lines.customer[bought].astype(np.int64) << 32 | values[bought]
    firsts = np.zeros(len(values), bool)
    firsts[bought[np.unique(pairs, return_index=True)[1]]] = True
    return firsts


def _kahan_sums(lines: Lines, counted: Bools) -> Floats:
    """Each customer's sum after each line. The models react to its last bit, so it is Kahan's."""
    total = [0.0] * (int(lines.customer.max()) + 1)
    lost = total.copy()
    sums = array("d")
    steps = zip(lines.customer.data, lines.amount.data, counted.data, strict=True)
    for customer, amount, counts in steps:
        if counts:
            step = amount - lost[customer]
            after = total[customer] + step
            lost[customer] = (after - total[customer]) - step
            total[customer] = after
        sums.append(total[customer])
    return np.frombuffer(sums)
