"""The versioning lesson's sample of customers, picked again from the raw lines."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from proofbox.figures import Stored
from proofbox.retail.rebuild_labs.lines import Floats
from proofbox.retail.rebuild_labs.measures import AMOUNT_TOLERANCE, invoices_of
from proofbox.retail.rebuild_labs.replay import replay_of
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, date

from .rebuild_lab_changes import changed, changes_in


def compare_sample(
    dataset: RebuiltDataset, scores: dict[str, Floats], stored: dict[str, Any]
) -> Iterator[Stored]:
    test, columns = dataset.test, replay_of(dataset).columns(dataset.test)
    changes = changes_in(dataset)
    touched = np.array([changed(columns, name) for name in changes])
    cutoff = test.cutoffs[test.scored[-1]]
    rows = sorted(np.flatnonzero(test.cutoff == cutoff).tolist(), key=test.customer.item)
    step = 100 if 4_900 < len(rows) <= 10_000 else -(-len(rows) // 100)
    merits = [
        10 * test.label[rows[start::step]].any() + touched[:, rows[start::step]].any(axis=1).sum()
        for start in range(step)
    ]
    start = int(np.argmax(merits))
    picked = {int(test.customer[row]): row for row in rows[start::step]}
    ids = dataset.shown_ids(picked)

    def customer(row: int) -> dict[str, Any]:
        return {
            "id": ids[int(test.customer[row])],
            "label": int(test.label[row]),
            **{
                c: {"v1": columns[c].item(row), "v2": columns[f"{c}_v2"].item(row)} for c in changes
            },
            "scores": {served: column.item(row) for served, column in scores.items()},
        }

    theirs = [*np.flatnonzero(test.customer == code).tolist() for code in ids]
    example = max(theirs, key=lambda row: touched[:, row].sum())
    rebuilt = {
        "cutoff": date(cutoff),
        "rule": {"step": step, "start": start, "relaxed": start != 0, "candidates": len(rows)},
        "customers": [customer(picked[code]) for code in ids],
        "example": customer(example) | {"cutoff": date(test.cutoff[example])},
    }
    customers = [dict(each) for each in stored["customers"]]
    invoices = [each.pop("invoices") for each in customers]
    yield Stored("sample", stored | {"customers": customers}, rebuilt)
    totals = invoices_of(dataset, list(ids), cutoff).values()
    for n, pair in enumerate(zip(invoices, totals, strict=False)):  # the line above counts them
        yield Stored(f"sample.customers[{n}].invoices", *pair, AMOUNT_TOLERANCE)
