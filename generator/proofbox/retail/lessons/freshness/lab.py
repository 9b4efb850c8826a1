"""The freshness lab: what does it cost to serve a model features that are hours or months old?"""

import sys
from typing import Any

import numpy as np

from proofbox.request import Request, Results
from proofbox.retail.labs import LIBRARIES as LIBRARIES
from proofbox.retail.labs import definitions, privacy
from proofbox.retail.labs.bootstrap import DRAWS
from proofbox.retail.labs.dataset import Dataset, load_dataset
from proofbox.retail.labs.features import Floats, table_digest
from proofbox.retail.labs.fitting import Arm
from proofbox.retail.labs.invoices import invoice_totals
from proofbox.retail.labs.outcomes import Outcome, difference, mean_of_known, run_arms, share
from proofbox.retail.labs.ranking import Bools, rank_correlation
from proofbox.retail.labs.task import day
from proofbox.retail.orders.settings import lag_hours

LONGEST_MATCHED_HOURS = 30 * 24

# The featured customer bought in the label window and fits the first of these that anyone fits:
# a purchase in the last so many days, and the fewest and most orders.
RULES = [(7, 4, 8), (30, 4, 8), (30, 2, 20), (None, 2, 20), (None, 0, None)]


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
        "customer": _featured_customer(dataset.shown),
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
    missed = _bought_lately(dataset, lag_hours(lag))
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


def _bought_lately(dataset: Dataset, hours: int) -> Bools:
    """Whether each test row's customer made a purchase in the last `hours` before its cutoff."""
    now, then = (
        dataset.history.total(definitions.purchase_lines, dataset.test.customer, moments)
        for moments in (dataset.test.cutoff, dataset.test.cutoff - np.timedelta64(hours, "h"))
    )
    return now > then


def _featured_customer(dataset: Dataset) -> dict[str, Any]:
    cutoff = dataset.test.cutoffs[dataset.test.scored()[-1]]
    step, candidates = next(
        (step, dataset.test.customer[fits])
        for step, rule in enumerate(RULES)
        if (fits := _fits(dataset, cutoff, *rule)).any()
    )
    customer = int(candidates.min())
    [invoices] = invoice_totals(dataset, [customer], cutoff)
    rule = _in_words(dataset.raw.settings.horizon_days, *RULES[step])
    if step:
        print(f"Nobody fits the usual rule. Featuring a customer who {rule}.", file=sys.stderr)
    records = f"the time, amount and size of one customer's {len(invoices)} invoices"
    privacy.announce(dataset, "freshness", records)
    return {
        "id": privacy.customer_ids(dataset, [customer])[customer],
        "cutoff": day(cutoff),
        "rule": {"text": rule, "relaxed": step > 0, "candidates": len(candidates)},
        "invoices": invoices,
    }


def _fits(
    dataset: Dataset, cutoff: np.datetime64, days: int | None, fewest: int, most: int | None
) -> Bools:
    test = dataset.test
    orders = dataset.history.total(definitions.frequency_v1, test.customer, test.cutoff)
    fits: Bools = (test.cutoff == cutoff) & test.label & (orders >= fewest)
    if most is not None:
        fits &= orders <= most
    if days is not None:
        fits &= _bought_lately(dataset, 24 * days)
    return fits


def _in_words(horizon: int, days: int | None, fewest: int, most: int | None) -> str:
    """Completes "a customer who ..."."""
    parts = [f"had {fewest} to {most} orders"] if most else []
    if days:
        parts.append(f"had bought in the {days} days before the cutoff")
    bought = f"bought in the {horizon} days from the cutoff"
    return f"{', '.join(parts)} and {bought}" if parts else bought
