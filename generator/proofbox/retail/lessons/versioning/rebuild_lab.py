"""The versioning lab's stored results, held against the raw lines."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from proofbox.figures import Stored
from proofbox.request import Request, Results
from proofbox.retail.rebuild_labs.lines import Bools, Floats
from proofbox.retail.rebuild_labs.measures import average, in_top_fifth
from proofbox.retail.rebuild_labs.models import (
    Refit,
    Seeds,
    Setup,
    completed,
    every_seed,
    refit,
    scorer,
)
from proofbox.retail.rebuild_labs.replay import replay_of
from proofbox.retail.rebuild_labs.resampling import DRAWS
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, Rows, rebuild_dataset

from .rebuild_lab_changes import changed, changes_in, rebuild_change
from .rebuild_lab_sample import compare_sample


def compare(results: Results, request: Request) -> Iterator[Stored]:
    dataset = rebuild_dataset(results, request)
    backfills = [k for k in (1, 3, 6, 9) if k < len(dataset.train.cutoffs)]
    guarded = [k for k in backfills if 2 * k <= len(dataset.train.cutoffs)][-1]
    setups = _setups(dataset, backfills)
    yield Stored("data", results["data"], dataset.data)
    yield Stored("task", results["task"], dataset.task())
    yield Stored("draws", results["draws"], DRAWS)
    yield Stored("backfills", results["backfills"], backfills)
    yield Stored("guarded_backfill", results["guarded_backfill"], guarded)
    yield Stored("the names of the arms", sorted(results["arms"]), sorted(setups))
    contrasts = _contrasts(changes_in(dataset), backfills)
    yield Stored("the names of the contrasts", sorted(results["contrasts"]), sorted(contrasts))
    if results["arms"].keys() != setups.keys() or results["contrasts"].keys() != contrasts:
        return
    seeds = results["seeds"]
    refits = refit(setups, dataset.test, seeds, request.full)
    arms = {name: every_seed(refits[name], results["arms"][name]["ap"], seeds) for name in setups}
    for name, stored in results["arms"].items():
        rebuilt = _arm(dataset.test, setups[name], arms[name], arms["a"], stored)
        yield Stored(f"arms.{name}", stored, rebuilt)
    for name, stored in results["contrasts"].items():
        arm, baseline = name.split(" - ")
        yield Stored(f"contrasts.{name}", stored, arms[arm].minus(arms[baseline], stored))
    yield Stored("top_fifth", results["top_fifth"], _churn(dataset.test, refits["a"], results))
    test = replay_of(dataset).columns(dataset.test)
    yield Stored(
        "the names of the changes", sorted(results["changes"]), sorted(changes_in(dataset))
    )
    for name in changes_in(dataset):
        stored = results["changes"][name]
        rebuilt = rebuild_change(dataset, name, stored["definitions"], backfills, guarded)
        rebuilt["changed_ap"] = {
            key: completed(
                _ap_among(changed(test, name), dataset.test, arm), stored["changed_ap"][key], seeds
            )
            for key, arm in (("a", refits["a"]), ("c", refits[f"{name}/c"]))
        }
        yield Stored(f"changes.{name}", stored, rebuilt)
    yield from compare_sample(dataset.shown, _shown_scores(dataset, setups["a"]), results["sample"])


def _shown_scores(dataset: RebuiltDataset, a: Setup) -> dict[str, Floats]:
    rows = replay_of(dataset.shown).columns(dataset.shown.test)
    served = {"v1": rows} | {
        name: rows | {name: rows[f"{name}_v2"]} for name in changes_in(dataset)
    }
    with threadpool_limits(1):
        score = scorer(a.trained, a.labels, seed=0)
        return {name: score(dataset.table(columns)) for name, columns in served.items()}


def _setups(dataset: RebuiltDataset, backfills: list[int]) -> dict[str, Setup]:
    train, test = (
        replay_of(dataset).columns(dataset.train),
        replay_of(dataset).columns(dataset.test),
    )
    table = dataset.table
    labels, old, served_old = dataset.train.label, table(train), table(test)
    recent = {k: dataset.train.cutoff >= dataset.train.cutoffs[-k] for k in backfills}
    setups = {"a": Setup(old, labels, served_old)}
    for name in changes_in(dataset):
        new, served = (table(each | {name: each[f"{name}_v2"]}) for each in (train, test))
        setups[f"{name}/b"] = Setup(new, labels, served)
        setups[f"{name}/c"] = Setup(old, labels, served)
        for k, rows in recent.items():
            setups[f"{name}/d_{k}"] = Setup(np.where(rows[:, None], new, old), labels, served)
            setups[f"{name}/drop_{k}"] = Setup(new[rows], labels[rows], served)
    for k, rows in recent.items():
        setups[f"control_{k}"] = Setup(old[rows], labels[rows], served_old)
    return setups


def _contrasts(changes: list[str], backfills: list[int]) -> set[str]:
    pairs = (
        "{0}/c - {0}/b",
        "{0}/d_{1} - {0}/b",
        "{0}/d_{1} - {0}/drop_{1}",
        "{0}/drop_{1} - control_{1}",
    )
    return {pair.format(name, k) for pair in pairs for name in changes for k in backfills}


def _arm(test: Rows, setup: Setup, own: Seeds, a: Seeds, stored: dict[str, Any]) -> dict[str, Any]:
    seeds = len(own.ap)
    pairs = [(new.scores, old.scores) for new, old in zip(own.refits, a.refits, strict=True)]
    moves = np.array([in_top_fifth(new, test) * 1 - in_top_fifth(old, test) for new, old in pairs])
    moved = {
        "rows_in": moves > 0,
        "rows_out": moves < 0,
        "buyers_in": moves[:, test.label] > 0,
        "buyers_out": moves[:, test.label] < 0,
    }
    largest = [float(np.abs(new - old).max()) for new, old in pairs]
    return {
        **setup.digests(),
        "train_rows": len(setup.trained),
        "ap": own.ap,
        "mean_ap": sum(own.ap) / seeds,
        "change": own.minus(a, stored["change"]),
        "top_fifth": {
            key: completed(rows.sum(axis=1).tolist(), stored["top_fifth"][key], seeds)
            for key, rows in moved.items()
        },
        "largest_score_change": completed(largest, stored["largest_score_change"], seeds),
    }


def _churn(test: Rows, refits: list[Refit], results: Results) -> dict[str, Any]:
    tops = [set(np.flatnonzero(in_top_fifth(one.scores, test))) for one in refits]
    entering = [len(later - earlier) for earlier, later in itertools.pairwise(tops)]
    entering = completed(entering, results["top_fifth"]["new_seed_rows_in"], results["seeds"] - 1)
    return {
        "rows": len(tops[0]),
        "new_seed_rows_in": entering,
        "mean_new_seed_rows_in": average(entering),
    }


def _ap_among(among: Bools, test: Rows, refits: list[Refit]) -> list[float | None]:
    months = [month & among for month in test.months if (month & among & test.label).any()]
    return [
        average([float(average_precision_score(test.label[m], one.scores[m])) for m in months])
        for one in refits
    ]
