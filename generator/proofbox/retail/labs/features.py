"""Features as of any moment, looked up in running totals that one pass over the lines makes."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from proofbox.plumbing.files import digest
from proofbox.retail.labs import definitions
from proofbox.retail.labs.definitions import Definition

type Floats = NDArray[np.float64]
FEATURES = ("recency", "frequency", "money", "return_share", "tenure", "products")
NEEDS = {"frequency": "invoice", "products": "stock_code"}  # columns that orders may lack
DAY = np.timedelta64(1, "D")


class History:
    """Each customer's lines side by side, so that one search finds their state at a moment."""

    def __init__(self, lines: pd.DataFrame) -> None:
        self._lines = lines
        self._times = lines["time"].to_numpy()
        customers = lines["customer"].to_numpy().astype(np.int64)
        self._keys = np.sort(customers * len(lines) + np.arange(len(lines)))
        self._totals: dict[Definition, Floats] = {}

    def features(self, customers: NDArray[np.int32], moments: NDArray[np.datetime64]) -> Floats:
        """A row for each customer, from lines strictly before their moment. Unseen: all NaN."""
        first, last, seen = self._span(customers, moments)
        columns = [
            np.subtract(moments, self._times[last]) / DAY,
            self._running(definitions.frequency_v1)[last],
            self._running(definitions.money_v1)[last],
            self._running(definitions.return_lines)[last]
            / self._running(definitions.line_count)[last],
            np.subtract(moments, self._times[first]) / DAY,
            self._running(definitions.products)[last],
        ]
        return np.where(seen[:, None], np.column_stack(columns), np.nan)

    def total(
        self, definition: Definition, customers: NDArray[np.int32], moments: NDArray[np.datetime64]
    ) -> Floats:
        """One running total for each customer at their moment. Unseen: 0."""
        _, last, seen = self._span(customers, moments)
        return np.where(seen, self._running(definition)[last], 0.0)

    def _span(
        self, customers: NDArray[np.int32], moments: NDArray[np.datetime64]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
        """Each customer's first line, their last before the moment, and whether there is one."""
        base = customers.astype(np.int64) * len(self._times)
        start = np.searchsorted(self._keys, base)
        stop = np.searchsorted(self._keys, base + np.searchsorted(self._times, moments))
        return self._keys[start] - base, self._keys[stop - 1] % len(self._times), stop > start

    def _running(self, definition: Definition) -> Floats:
        """The total after every line; one that the definition skips leaves it as it was."""
        if definition not in self._totals:
            totals = definition(self._lines).reindex(self._lines.index)
            carried = totals.groupby(self._lines["customer"]).ffill().fillna(0)
            self._totals[definition] = carried.to_numpy(np.float64)
        return self._totals[definition]


def table_digest(table: Floats) -> str:
    """Stored in place of a feature table, so that a rebuild can be held against every bit of it."""
    return digest((np.nan_to_num(table, nan=np.inf) + 0.0).tobytes())
