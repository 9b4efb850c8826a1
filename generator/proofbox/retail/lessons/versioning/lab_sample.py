"""The customers that the versioning lesson shows."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.retail.labs import privacy
from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.invoices import invoice_totals
from proofbox.retail.labs.task import day

from .lab_changes import Change

USUAL_STEP = 100
FEWEST, MOST = 50, 100
KINDS = {"money": float, "frequency": int}


def sample(dataset: Dataset, changes: list[Change], scores: dict[str, Floats]) -> dict[str, Any]:
    """Every so-manyth customer by id at the last scored cutoff. `scores` are seed 0's."""
    test = dataset.test
    month = test.scored()[-1]
    by_id = test.months[month].start + np.argsort(test.customer[test.months[month]])
    step = step_for(len(by_id))
    start = max(range(step), key=lambda start: _merit(dataset, changes, by_id[start::step]))
    row_of = {int(test.customer[row]): row for row in by_id[start::step]}
    ids = privacy.customer_ids(dataset, row_of)
    invoices = invoice_totals(dataset, list(ids), test.cutoffs[month])
    if start:
        print(
            f"The usual versioning sample has too little to show, so it starts {start} customers "
            f"later.",
            file=sys.stderr,
        )
    privacy.announce(
        dataset,
        "versioning",
        f"the spending, order counts and scores of {len(ids)} customers, and the time, amount and "
        f"size of their {sum(map(len, invoices)):,} invoices",
    )

    def values(row: int) -> dict[str, Any]:
        return {
            "label": int(test.label[row]),
            **{
                each.name: {key: KINDS[each.name](column[row]) for key, column in each.test.items()}
                for each in changes
            },
            "scores": {served: float(column[row]) for served, column in scores.items()},
        }

    # The worked example: the first test row of these customers that most changes touch.
    theirs = np.concatenate([np.flatnonzero(test.customer == customer) for customer in ids])
    moved = int(theirs[np.argmax(np.sum([change.touched[theirs] for change in changes], axis=0))])
    return {
        "cutoff": day(test.cutoffs[month]),
        "rule": {"step": step, "start": start, "relaxed": start > 0, "candidates": len(by_id)},
        "customers": [
            {"id": shown, **values(row_of[customer]), "invoices": totals}
            for (customer, shown), totals in zip(ids.items(), invoices, strict=True)
        ],
        "example": {
            "id": ids[int(test.customer[moved])],
            "cutoff": day(test.cutoff[moved]),
            **values(moved),
        },
    }


def step_for(customers: int) -> int:
    usual = FEWEST <= math.ceil(customers / USUAL_STEP) <= MOST
    return USUAL_STEP if usual else math.ceil(customers / MOST)


def _merit(dataset: Dataset, changes: list[Change], rows: NDArray[np.intp]) -> tuple[bool, int]:
    """Above all a sample needs a buyer, or it has no AP; then someone whom each change touches."""
    touching = sum(bool(change.touched[rows].any()) for change in changes)
    return bool(dataset.test.label[rows].any()), touching
