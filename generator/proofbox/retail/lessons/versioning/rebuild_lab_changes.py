"""The size of each change of definition and what the guards see, rebuilt from the raw lines."""

import hashlib
import itertools
from typing import Any

import numpy as np

from proofbox.retail.rebuild_labs.lines import Bools, Floats
from proofbox.retail.rebuild_labs.measures import rate, spearman_by_month
from proofbox.retail.rebuild_labs.replay import Columns, replay_of
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, Rows


def changes_in(dataset: RebuiltDataset) -> list[str]:
    return [name for name in ("money", "frequency") if name in dataset.features]


def changed(columns: Columns, name: str) -> Bools:
    return ~np.isclose(columns[name], columns[f"{name}_v2"], rtol=0, atol=1e-9)


def rebuild_change(
    dataset: RebuiltDataset,
    name: str,
    definitions: dict[str, Any],
    backfills: list[int],
    guarded: int,
) -> dict[str, Any]:
    train, valid, test = map(
        replay_of(dataset).columns, (dataset.train, dataset.valid, dataset.test)
    )
    old, new = name, f"{name}_v2"
    recent = {k: dataset.train.cutoff >= dataset.train.cutoffs[-k] for k in backfills}
    mixed = {k: np.where(rows, train[new], train[old]) for k, rows in recent.items()}
    valid_psi = [psi(train[old], valid[old][month]) for month in dataset.valid.months]
    texts = {version: definitions[version]["text"] for version in ("v1", "v2")}

    def guards(trained: Floats, served: Floats, skewed: bool, renamed: bool) -> dict[str, Any]:
        by_month = [psi(trained, served[month]) for month in dataset.test.months]
        return {
            "plain_name_fails": False,
            "versioned_name_fails": skewed and renamed,
            "fingerprint_fails": skewed and texts["v1"] != texts["v2"],
            "psi": by_month,
            "months_fired": int(np.greater(by_month, max(valid_psi)).sum()),
        }

    shown = replay_of(dataset.shown).columns(dataset.shown.train)[old]
    edges = _edges(shown)
    return {
        **_size(dataset.test, test, name, hidden=dataset.made_up is not None),
        "train_rows_changed": int(changed(train, name).sum()),
        "definitions": {
            version: {"text": text, "fingerprint": hashlib.sha256(text.encode()).hexdigest()[:12]}
            for version, text in texts.items()
        },
        "bins": {"edges": edges.tolist(), "shares": _shares(shown, edges).tolist()},
        "valid_psi": valid_psi,
        "alarm": max(valid_psi),
        "guards": {
            "a": guards(train[old], test[old], skewed=False, renamed=True),
            "b": guards(train[new], test[new], skewed=False, renamed=True),
            "c": guards(train[old], test[new], skewed=True, renamed=True),
            "d": guards(mixed[guarded], test[new], skewed=True, renamed=True),
            "e": guards(train[old], test[new], skewed=True, renamed=False),
        },
        "month_on_month": _month_on_month(dataset.train, train[old], mixed, recent),
    }


def psi(trained: Floats, served: Floats) -> float:
    edges = _edges(trained)
    before, after = _shares(trained, edges), _shares(served, edges)
    return float((after - before) @ (np.log(after) - np.log(before)))


def _edges(trained: Floats) -> Floats:
    return np.array(sorted(set(np.quantile(trained, np.linspace(0.1, 0.9, 9)))))


def _shares(values: Floats, edges: Floats) -> Floats:
    up_to = [0, *(int((values <= edge).sum()) for edge in edges), len(values)]
    return (np.diff(up_to) / len(values)).clip(1e-4)


def _size(rows: Rows, columns: Columns, name: str, hidden: bool) -> dict[str, Any]:
    old, new, touched = columns[name], columns[f"{name}_v2"], changed(columns, name)
    steps = new[touched] - old[touched]
    median = largest = None
    if touched.any() and not hidden:
        median, largest = float(np.median(steps)), float(steps[np.abs(steps).argmax()])
    elif len(set(rows.customer[touched])) >= 20:
        median = float(np.format_float_scientific(np.median(steps), 1, unique=False))
    return {
        "test_rows_changed": len(steps),
        "median_change": median,
        "largest_change": largest,
        "changed_buy_rate": rate(rows.label[touched]),
        "other_buy_rate": rate(rows.label[~touched]),
        "rank_correlation": spearman_by_month(old, new, rows),
    }


def _month_on_month(
    train: Rows, old: Floats, mixed: dict[int, Floats], recent: dict[int, Bools]
) -> dict[str, Any]:
    pairs = list(itertools.pairwise(train.months))
    unchanged = [psi(old[earlier], old[later]) for earlier, later in pairs]
    backfills = {}
    for k, column in mixed.items():
        series = [psi(column[earlier], column[later]) for earlier, later in pairs]
        backfills[str(k)] = {
            "psi": series,
            "at_switch": series[len(pairs) - k],
            "fires": series[len(pairs) - k] > max(unchanged),
            "v2_share": rate(recent[k]),
        }
    return {"v1": unchanged, "alarm": max(unchanged), "backfills": backfills}
