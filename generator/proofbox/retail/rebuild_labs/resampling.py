"""AP in each of the bootstrap's draws. A month's draws are seeded by its place in the test set."""

import functools

import numpy as np
from numpy.typing import NDArray

from proofbox.retail.rebuild_labs.lines import Bools, Floats

DRAWS = 1000


def redrawn_ap(labels: Bools, scores: Floats, month: int) -> Floats:
    """The mean, over a draw's buyers, of the precision among all who score as high or higher."""
    order = np.argsort(-scores)
    buyers = order[labels[order]]
    last_row = np.searchsorted(-scores[order], -scores[buyers], side="right") - 1
    last_buyer = np.searchsorted(-scores[buyers], -scores[buyers], side="right") - 1
    aps = []
    for taken in np.array_split(_times_taken(len(labels), month), 50):
        weights = taken.take(buyers, axis=1)
        hits = weights.cumsum(axis=1, dtype=np.int32).take(last_buyer, axis=1)
        rows = taken.take(order, axis=1).cumsum(axis=1, dtype=np.int32).take(last_row, axis=1)
        aps.append((hits / rows.clip(1) * weights).sum(axis=1) / hits[:, -1].clip(1))
    return np.concatenate(aps)


@functools.lru_cache(maxsize=5)
def _times_taken(rows: int, month: int) -> NDArray[np.uint8]:
    random = np.random.RandomState(month)
    taken = np.empty((DRAWS, rows), np.uint8)
    for draw in taken:
        draw[:] = np.bincount(random.choice(rows, rows), minlength=rows)
    return taken
