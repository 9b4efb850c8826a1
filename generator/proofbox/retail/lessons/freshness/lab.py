"""The freshness lab: what does it cost to serve a model features that are hours or months old?"""

from typing import Any

import numpy as np

from proofbox.request import Request, Results
from proofbox.retail.labs import LIBRARIES as LIBRARIES
from proofbox.retail.labs.bootstrap import DRAWS
from proofbox.retail.labs.dataset import Dataset, load_dataset
from proofbox.retail.labs.features import Floats, table_digest
from proofbox.retail.labs.fitting import Arm
from proofbox.retail.labs.outcomes import Outcome, difference, mean_of_known, run_arms, share
from proofbox.retail.labs.ranking import rank_correlation
from proofbox.retail.orders.settings import lag_hours

from .lab_customer import bought_lately, featured_customer

LONGEST_MATCHED_HOURS = 30 * 24


def run(request: Request) -> Results:
    dataset = load_dataset(request)
    hours = {lag: lag_hours(lag) for lag in dataset.raw.settings.lags}
    arms = make_arms(dataset, hours)
    outcomes = run_arms(arms, dataset, request, "freshness")
    stored: dict[str, dict[str, Any]] = {"stale": {}, "matched": {}, "aged": {}}
    for (name, lag), arm in arms.items():
        stored[name][lag] = _arm(arm, outcomes[name, lag], outcomes["stale", "0"])
    return {
        "data": dataset.data,
        "seeds": request.seeds,
        "draws": DRAWS,
        "task": dataset.task(),
        "lags": [_lag(dataset, lag, arms, outcomes) for lag in hours],
        "arms": stored,
        "customer": featured_customer(dataset.shown),
    }


def make_arms(dataset: Dataset, hours: dict[str, int]) -> dict[tuple[str, str], Arm]:
    fresh, labels = dataset.features(dataset.train), dataset.train.label
    ages = np.isin(dataset.feature_names, ["recency", "tenure"])
    arms = {}
    for lag, length in hours.items():
        stale = dataset.features(dataset.test, length)
        arms["stale", lag] = Arm(fresh, labels, stale)
        arms["aged", lag] = Arm(fresh, labels, stale + ages * (length / 24))
        if length <= LONGEST_MATCHED_HOURS:
            arms["matched", lag] = Arm(dataset.features(dataset.train, length), labels, stale)
    return arms


def _arm(arm: Arm, outcome: Outcome, fresh: Outcome) -> dict[str, Any]:
    return {
        "trained_table": table_digest(arm.trained),
        "served_table": table_digest(arm.served),
        "ap": outcome.ap.tolist(),
        "auc": outcome.auc.tolist(),
        "mean_ap": float(outcome.ap.mean()),
        "mean_auc": float(outcome.auc.mean()),
        "change": difference(outcome, fresh),
        "seed0_change": difference(outcome, fresh, seeds=1),
    }


def _lag(
    dataset: Dataset,
    lag: str,
    arms: dict[tuple[str, str], Arm],
    outcomes: dict[tuple[str, str], Outcome],
) -> dict[str, Any]:
    """What this lag hides, and what that does to seed 0's ranking."""
    test = dataset.test
    missed = bought_lately(dataset, lag_hours(lag))
    unseen = np.isnan(arms["stale", lag].served[:, 0])
    restored = (abs(arms["aged", lag].served - arms["stale", "0"].served) <= 1e-9).all(axis=1)
    fresh, stale = outcomes["stale", "0"], outcomes["stale", lag]
    return {
        "name": lag,
        "hours": lag_hours(lag),
        "missed_rows": int(missed.sum()),
        "missed_buy_rate": share(test.label[missed]),
        "other_buy_rate": share(test.label[~missed]),
        "unseen_rows": int(unseen.sum()),
        "unseen_customers": len(np.unique(test.customer[unseen])),
        "rank_correlation": _agreement(fresh.scores(0), stale.scores(0), test.months),
        "missed_in_top_fifth": {
            "fresh": share(fresh.top_fifth(0)[missed]),
            "stale": share(stale.top_fifth(0)[missed]),
        },
        "aged_equal_rows": int(restored.sum()),
        "aged_other_rows": int((~restored).sum()),
        "aged_other_buy_rate": share(test.label[~restored]),
    }


def _agreement(first: Floats, second: Floats, months: tuple[slice, ...]) -> float | None:
    return mean_of_known([rank_correlation(first[month], second[month]) for month in months])
