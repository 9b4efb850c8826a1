"""The two changes of definition: the columns that they give, and which rows they touch."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from proofbox.retail.labs import definitions
from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.outcomes import share
from proofbox.retail.labs.ranking import Bools, rank_correlation
from proofbox.retail.labs.task import Split
from proofbox.retail.orders.made_up import CROWD

DEFINITIONS = {
    "money": {"v1": definitions.money_v1, "v2": definitions.money_v2},
    "frequency": {"v1": definitions.frequency_v1, "v2": definitions.frequency_v2},
}


@dataclass(frozen=True)
class Change:
    """One feature's column under each version."""

    name: str
    position: int  # among the features
    train: dict[str, Floats]
    test: dict[str, Floats]

    @cached_property
    def touched(self) -> Bools:
        """The test rows whose value differs between the versions."""
        return _differs(self.test)

    def put(self, table: Floats, column: Floats) -> Floats:
        changed = table.copy()
        changed[:, self.position] = column
        return changed

    def backfilled(self, start: int) -> Floats:
        """The training column with v2 from row `start` on."""
        return np.concatenate([self.train["v1"][:start], self.train["v2"][start:]])


def changes_of(dataset: Dataset) -> list[Change]:
    """Those whose feature the orders have the columns for."""
    names, splits = dataset.feature_names, (dataset.train, dataset.test)
    return [
        Change(name, names.index(name), *(both_versions(dataset, split, name) for split in splits))
        for name in DEFINITIONS
        if name in names
    ]


def both_versions(dataset: Dataset, split: Split, name: str) -> dict[str, Floats]:
    return {
        version: dataset.history.total(definition, split.customer, split.cutoff)
        for version, definition in DEFINITIONS[name].items()
    }


def _differs(column: dict[str, Floats]) -> Bools:
    return abs(column["v2"] - column["v1"]) > 1e-9


def size(dataset: Dataset, change: Change) -> dict[str, Any]:
    """Which rows the change touches, and by how much."""
    changed, v1, v2 = change.touched, change.test["v1"], change.test["v2"]
    median, largest = _steps(dataset, change)
    return {
        "test_rows_changed": int(changed.sum()),
        "train_rows_changed": int(_differs(change.train).sum()),
        "median_change": median,
        "largest_change": largest,
        "changed_buy_rate": share(dataset.test.label[changed]),
        "other_buy_rate": share(dataset.test.label[~changed]),
        "rank_correlation": [
            rank_correlation(v1[month], v2[month]) for month in dataset.test.months
        ],
    }


def _steps(dataset: Dataset, change: Change) -> tuple[float | None, float | None]:
    """The median and the largest. Each is one customer's amount, which may not be for showing."""
    steps = (change.test["v2"] - change.test["v1"])[change.touched]
    if dataset.made_up:
        customers = np.unique(dataset.test.customer[change.touched])
        return float(f"{np.median(steps):.2g}") if len(customers) >= CROWD else None, None
    return (float(np.median(steps)), float(max(steps, key=abs))) if len(steps) else (None, None)
