"""The two changes of definition: the columns that they give, and what three guards see of them."""

import hashlib
import inspect
import itertools
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from proofbox.retail.labs import definitions
from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.definitions import Definition
from proofbox.retail.labs.drift import Bins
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
        Change(name, names.index(name), *(_columns(dataset, split, name) for split in splits))
        for name in DEFINITIONS
        if name in names
    ]


def _columns(dataset: Dataset, split: Split, name: str) -> dict[str, Floats]:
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


def guards(
    dataset: Dataset, change: Change, shown: Bins, backfills: list[int], backfill: int
) -> dict[str, Any]:
    """Scenario d has v2 in its last `backfill` training months.

    An edge is one customer's value, so the bins that are stored are those of the shown customers.
    """
    texts = {version: _definition(code) for version, code in DEFINITIONS[change.name].items()}
    bins = Bins.of(change.train["v1"])
    valid = _monthly_psi(bins, _columns(dataset, dataset.valid, change.name)["v1"], dataset.valid)
    alarm = max(valid)
    mixed = change.backfilled(dataset.train.months[-backfill].start)

    def scenario(trained: list[str], column: Floats, served: str, renamed: bool) -> dict[str, Any]:
        def names(versions: list[str], versioned: bool) -> set[str]:
            return {f"{change.name}_{each}" if versioned else change.name for each in versions}

        psi = _monthly_psi(Bins.of(column), change.test[served], dataset.test)
        fingerprints = {texts[version]["fingerprint"] for version in trained}
        return {
            "plain_name_fails": names(trained, False) != names([served], False),
            "versioned_name_fails": names(trained, renamed) != names([served], renamed),
            "fingerprint_fails": fingerprints != {texts[served]["fingerprint"]},
            "psi": psi,
            "months_fired": sum(value > alarm for value in psi),
        }

    return {
        "definitions": texts,
        "bins": {"edges": shown.edges.tolist(), "shares": shown.shares.tolist()},
        "valid_psi": valid,
        "alarm": alarm,
        "guards": {
            "a": scenario(["v1"], change.train["v1"], "v1", renamed=True),
            "b": scenario(["v2"], change.train["v2"], "v2", renamed=True),
            "c": scenario(["v1"], change.train["v1"], "v2", renamed=True),
            "d": scenario(["v1", "v2"], mixed, "v2", renamed=True),
            "e": scenario(["v1"], change.train["v1"], "v2", renamed=False),
        },
        "month_on_month": _month_on_month(dataset.train, change, backfills),
    }


def _definition(code: Definition) -> dict[str, str]:
    """The function's body alone, so that a new name is not what changes the fingerprint."""
    text = textwrap.dedent(inspect.getsource(code).partition(":\n")[2])
    return {"text": text, "fingerprint": hashlib.sha256(text.encode()).hexdigest()[:12]}


def _monthly_psi(bins: Bins, column: Floats, split: Split) -> list[float]:
    return [bins.psi(column[month]) for month in split.months]


def _month_on_month(train: Split, change: Change, backfills: list[int]) -> dict[str, Any]:
    """Each training month from the second on, against the month before."""

    def series(column: Floats) -> list[float]:
        return [Bins.of(column[a]).psi(column[b]) for a, b in itertools.pairwise(train.months)]

    def partial(months: int) -> dict[str, Any]:
        start = train.months[-months].start
        psi = series(change.backfilled(start))
        return {
            "psi": psi,
            "at_switch": psi[-months],
            "fires": psi[-months] > max(unchanged),
            "v2_share": 1 - start / len(train.label),
        }

    unchanged = series(change.train["v1"])
    return {
        "v1": unchanged,
        "alarm": max(unchanged),
        "backfills": {str(months): partial(months) for months in backfills},
    }
