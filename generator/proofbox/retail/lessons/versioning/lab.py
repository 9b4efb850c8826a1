"""The versioning lab: what happens when the rule behind a column changes and its name does not?"""

import itertools
from dataclasses import replace
from typing import Any

import numpy as np

from proofbox.request import Request, Results
from proofbox.retail.labs import LIBRARIES as LIBRARIES
from proofbox.retail.labs.bootstrap import DRAWS
from proofbox.retail.labs.dataset import Dataset, load_dataset
from proofbox.retail.labs.drift import Bins
from proofbox.retail.labs.features import Floats, table_digest
from proofbox.retail.labs.fitting import Arm
from proofbox.retail.labs.outcomes import (
    Outcome,
    difference,
    first_seed_scores,
    mean_of_known,
    run_arms,
)
from proofbox.retail.labs.ranking import Bools, average_precision

from .lab_changes import Change, changes_of, size
from .lab_guards import guards
from .lab_sample import sample

BACKFILL_MONTHS = (1, 3, 6, 9)


def run(request: Request) -> Results:
    dataset = load_dataset(request)
    changes = changes_of(dataset)
    months = len(dataset.train.months)
    backfills = [k for k in BACKFILL_MONTHS if k < months]
    half = max(k for k in backfills if k <= months / 2)
    arms = make_arms(dataset, changes, backfills)
    outcomes = run_arms(arms, dataset, request, "versioning")
    a = outcomes["a"]
    tops = [a.top_fifth(seed) for seed in range(request.seeds)]
    churn = [int((after & ~before).sum()) for before, after in itertools.pairwise(tops)]
    shown = changes_of(dataset.shown) if dataset.made_up else changes
    return {
        "data": dataset.data,
        "seeds": request.seeds,
        "draws": DRAWS,
        "task": dataset.task(),
        "backfills": backfills,
        "guarded_backfill": half,
        "arms": {name: _arm(arm, outcomes[name], a, tops) for name, arm in arms.items()},
        "contrasts": {
            f"{arm} - {baseline}": difference(outcomes[arm], outcomes[baseline])
            for arm, baseline in _contrasts(changes, backfills)
        },
        "top_fifth": {
            "rows": int(tops[0].sum()),
            "new_seed_rows_in": churn,
            "mean_new_seed_rows_in": mean_of_known(churn),
        },
        "changes": {
            change.name: size(dataset, change)
            | {"changed_ap": _changed_ap(change, a, outcomes[f"{change.name}/c"])}
            | guards(dataset, change, Bins.of(in_box.train["v1"]), backfills, half)
            for change, in_box in zip(changes, shown, strict=True)
        },
        "sample": sample(dataset.shown, shown, _shown_scores(dataset, arms["a"], shown, request)),
    }


def make_arms(dataset: Dataset, changes: list[Change], backfills: list[int]) -> dict[str, Arm]:
    train, test = dataset.features(dataset.train), dataset.features(dataset.test)
    labels = dataset.train.label
    starts = {k: dataset.train.months[-k].start for k in backfills}
    arms = {"a": Arm(train, labels, test)}
    for change in changes:
        train_v2 = change.put(train, change.train["v2"])
        test_v2 = change.put(test, change.test["v2"])
        arms[f"{change.name}/b"] = Arm(train_v2, labels, test_v2)
        arms[f"{change.name}/c"] = Arm(train, labels, test_v2)
        for k, start in starts.items():
            mixed = change.put(train, change.backfilled(start))
            arms[f"{change.name}/d_{k}"] = Arm(mixed, labels, test_v2)
            arms[f"{change.name}/drop_{k}"] = Arm(train_v2[start:], labels[start:], test_v2)
    for k, start in starts.items():
        arms[f"control_{k}"] = Arm(train[start:], labels[start:], test)
    return arms


def _shown_scores(
    dataset: Dataset, a: Arm, changes: list[Change], request: Request
) -> dict[str, Floats]:
    """What arm a's model makes of the shown customers' test rows, as they are and changed."""
    rows = dataset.shown.features(dataset.shown.test)
    tables = {"v1": rows} | {each.name: each.put(rows, each.test["v2"]) for each in changes}
    arms = {name: replace(a, served=table) for name, table in tables.items()}
    return first_seed_scores(arms, dataset, request, "versioning")


def _contrasts(changes: list[Change], backfills: list[int]) -> list[tuple[str, str]]:
    pairs = []
    for name in (change.name for change in changes):
        pairs.append((f"{name}/c", f"{name}/b"))
        for k in backfills:
            mixed, dropped = f"{name}/d_{k}", f"{name}/drop_{k}"
            pairs += [(mixed, f"{name}/b"), (mixed, dropped), (dropped, f"control_{k}")]
    return pairs


def _arm(arm: Arm, outcome: Outcome, a: Outcome, tops_of_a: list[Bools]) -> dict[str, Any]:
    """Everything but the means is seed by seed, against the same seed of arm a."""
    seeds, bought = range(len(tops_of_a)), a.test.label
    tops = [outcome.top_fifth(seed) for seed in seeds]
    entering = np.array(tops) & ~np.array(tops_of_a)
    leaving = ~np.array(tops) & np.array(tops_of_a)
    return {
        "trained_table": table_digest(arm.trained),
        "served_table": table_digest(arm.served),
        "train_rows": len(arm.labels),
        "ap": outcome.ap.tolist(),
        "mean_ap": float(outcome.ap.mean()),
        "change": difference(outcome, a),
        "top_fifth": {
            "rows_in": entering.sum(axis=1).tolist(),
            "rows_out": leaving.sum(axis=1).tolist(),
            "buyers_in": (entering & bought).sum(axis=1).tolist(),
            "buyers_out": (leaving & bought).sum(axis=1).tolist(),
        },
        "largest_score_change": [
            float(abs(outcome.scores(seed) - a.scores(seed)).max()) for seed in seeds
        ],
    }


def _changed_ap(change: Change, a: Outcome, c: Outcome) -> dict[str, Any]:
    """AP among the rows that the change touches, seed by seed, over months where some buy."""
    changed, bought = change.touched, a.test.label
    months = [month.start + np.flatnonzero(changed[month]) for month in a.test.months]
    months = [rows for rows in months if bought[rows].any()]

    def by_seed(outcome: Outcome) -> list[float | None]:
        every_seed = map(outcome.scores, range(len(outcome.ap)))
        return [
            mean_of_known([average_precision(scores[rows], bought[rows]) for rows in months])
            for scores in every_seed
        ]

    return {"a": by_seed(a), "c": by_seed(c)}
