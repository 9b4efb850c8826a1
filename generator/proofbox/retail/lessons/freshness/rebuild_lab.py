"""The freshness lab's stored results, held against the raw lines."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from proofbox.figures import Stored
from proofbox.request import Request, Results
from proofbox.retail.rebuild_labs import measures
from proofbox.retail.rebuild_labs.lines import Bools
from proofbox.retail.rebuild_labs.measures import in_top_fifth, rate
from proofbox.retail.rebuild_labs.models import (
    Refit,
    Setup,
    completed,
    every_seed,
    refit,
    starting_workers,
)
from proofbox.retail.rebuild_labs.replay import replay_of
from proofbox.retail.rebuild_labs.resampling import DRAWS
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, date, rebuild_dataset


def compare(results: Results, request: Request) -> Iterator[Stored]:
    lags = [lag["name"] for lag in results["lags"]]
    with starting_workers():
        dataset = rebuild_dataset(results, request)
        setups = _setups(dataset, lags)
    yield Stored("data", results["data"], dataset.data)
    yield Stored("task", results["task"], dataset.task())
    yield Stored("draws", results["draws"], DRAWS)
    yield from _customer(dataset.shown, results["customer"])
    stored = {f"{a}.{lag}": arm for a, arms in results["arms"].items() for lag, arm in arms.items()}
    yield Stored("the names of the arms", sorted(stored), sorted(setups))
    if stored.keys() == setups.keys():
        refits = refit(setups, dataset.test, results["seeds"], request.full)
        rebuilt = [_lag(dataset, lag, setups, refits) for lag in sorted(lags, key=_hours)]
        yield Stored("lags", results["lags"], rebuilt)
        yield from _arms(stored, setups, refits, results["seeds"])


def _hours(lag: str) -> int:
    return int(lag.rstrip("hd")) * (24 if "d" in lag else 1)


def _setups(dataset: RebuiltDataset, lags: list[str]) -> dict[str, Setup]:
    replay, labels, table = replay_of(dataset), dataset.train.label, dataset.table
    fresh = table(replay.columns(dataset.train))
    setups = {}
    for lag in lags:
        hours = _hours(lag)
        stale = replay.columns(dataset.test, hours)
        aged = stale | {age: stale[age] + hours / 24 for age in ("recency", "tenure")}
        setups[f"stale.{lag}"] = Setup(fresh, labels, table(stale))
        setups[f"aged.{lag}"] = Setup(fresh, labels, table(aged))
        if hours <= 720:
            trained = table(replay.columns(dataset.train, hours))
            setups[f"matched.{lag}"] = Setup(trained, labels, table(stale))
    return setups


def _arms(
    stored: dict[str, Any], setups: dict[str, Setup], refits: dict[str, list[Refit]], seeds: int
) -> Iterator[Stored]:
    fresh = every_seed(refits["stale.0"], stored["stale.0"]["ap"], seeds)
    for name, arm in stored.items():
        own = every_seed(refits[name], arm["ap"], seeds)
        auc = completed([one.auc for one in refits[name]], arm["auc"], seeds)
        rebuilt = {
            **setups[name].digests(),
            "ap": own.ap,
            "auc": auc,
            "mean_ap": sum(own.ap) / seeds,
            "mean_auc": sum(auc) / seeds,
            "change": own.minus(fresh, arm["change"]),
            "seed0_change": own.minus(fresh, arm["seed0_change"], seeds=1),
        }
        yield Stored(f"arms.{name}", arm, rebuilt)


def _missed(dataset: RebuiltDataset, hours: int) -> Bools:
    test, lag = dataset.test, np.timedelta64(hours, "h")
    return np.concatenate(
        [
            np.isin(test.customer[month], dataset.lines.buyers(cutoff - lag, cutoff))
            for cutoff, month in zip(test.cutoffs, test.months, strict=True)
        ]
    )


def _lag(
    dataset: RebuiltDataset, lag: str, setups: dict[str, Setup], refits: dict[str, list[Refit]]
) -> dict[str, Any]:
    test, missed = dataset.test, _missed(dataset, _hours(lag))
    unseen = test.customer[np.isnan(setups[f"stale.{lag}"].served).all(axis=1)]
    equal = np.isclose(setups[f"aged.{lag}"].served, setups["stale.0"].served, 0, 1e-9).all(axis=1)
    fresh, stale = refits["stale.0"][0].scores, refits[f"stale.{lag}"][0].scores
    return {
        "name": lag,
        "hours": _hours(lag),
        "missed_rows": int(missed.sum()),
        "missed_buy_rate": rate(test.label[missed]),
        "other_buy_rate": rate(test.label[~missed]),
        "unseen_rows": len(unseen),
        "unseen_customers": len(set(unseen)),
        "rank_correlation": measures.average(measures.spearman_by_month(fresh, stale, test)),
        "missed_in_top_fifth": {
            "fresh": rate(in_top_fifth(fresh, test)[missed]),
            "stale": rate(in_top_fifth(stale, test)[missed]),
        },
        "aged_equal_rows": int(equal.sum()),
        "aged_other_rows": int(np.sum(~equal)),
        "aged_other_buy_rate": rate(test.label[~equal]),
    }


def _customer(dataset: RebuiltDataset, stored: dict[str, Any]) -> Iterator[Stored]:
    test = dataset.test
    cutoff = test.cutoffs[test.scored[-1]]
    buyer = (test.cutoff == cutoff) & test.label
    orders = replay_of(dataset).columns(test)["frequency"]
    usual, wider = (orders >= 4) & (orders <= 8), (orders >= 2) & (orders <= 20)
    week, month = _missed(dataset, 7 * 24), _missed(dataset, 30 * 24)
    rules = [buyer & rule for rule in (usual & week, usual & month, wider & month, wider, buyer)]
    held = next(rule for rule in rules if rule.any())
    customer = int(test.customer[held].min())
    rebuilt = {
        "id": dataset.shown_ids([customer])[customer],
        "cutoff": date(cutoff),
        "rule": stored["rule"] | {"relaxed": held is not rules[0], "candidates": int(held.sum())},
        "invoices": measures.invoices_of(dataset, [customer], cutoff)[customer],
    }
    yield Stored("customer", stored, rebuilt, measures.AMOUNT_TOLERANCE)
