"""Each model's AP in the test months as they are and in redrawn ones, the same for all models."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.ranking import Bools, Ranking, roc_auc

DRAWS = 1000
BLOCK = 100  # draws at a time: few enough to stay in the processor's cache, and whole 64-bit words


def score_month(scores: Floats, labels: Bools, month: int) -> Floats:
    """For each row of `scores`, a model's: ROC-AUC, AP, then the AP in each draw."""
    count_type = np.uint16 if len(labels) < 2**16 else np.uint32
    rankings = [Ranking(model, labels, count_type) for model in scores]
    once = np.ones((len(labels), 1), np.uint64)
    blocks = [
        [[roc_auc(model, labels)] for model in scores],
        [ranking.average_precision(once) for ranking in rankings],
        *(
            [ranking.average_precision(weights) for ranking in rankings]
            for weights in draw_weights(len(labels), month, count_type)
        ),
    ]
    return np.hstack([np.array(block) for block in blocks])


def draw_weights(
    rows: int, month: int, count_type: type[np.integer[Any]]
) -> Iterator[NDArray[Any]]:
    """How often each draw, a column, takes each row."""
    random = np.random.RandomState(month)  # unlike default_rng's, its stream never changes
    for _ in range(DRAWS // BLOCK):
        counts = [
            np.bincount(random.randint(rows, size=rows), minlength=rows) for _ in range(BLOCK)
        ]
        yield np.array(counts, count_type).T.copy()
