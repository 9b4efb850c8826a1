"""What three guards see of a change: the column's name, its fingerprint and its drift."""

import hashlib
import inspect
import itertools
import textwrap
from typing import Any

from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.definitions import Definition
from proofbox.retail.labs.drift import Bins
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.task import Split

from .lab_changes import DEFINITIONS, Change, both_versions


def guards(
    dataset: Dataset, change: Change, shown: Bins, backfills: list[int], backfill: int
) -> dict[str, Any]:
    """Scenario d has v2 in its last `backfill` training months.

    An edge is one customer's value, so the bins that are stored are those of the shown customers.
    """
    texts = {version: _definition(code) for version, code in DEFINITIONS[change.name].items()}
    bins = Bins.of(change.train["v1"])
    valid = _monthly_psi(
        bins, both_versions(dataset, dataset.valid, change.name)["v1"], dataset.valid
    )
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
