"""Scores of one month's ranking: AP under many weightings at once, ROC-AUC and the top fifth."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from proofbox.retail.labs.features import Floats

type Bools = NDArray[np.bool_]


class Ranking:
    """Precision matters only at a buyer's score, so the rows are grouped into those steps."""

    def __init__(self, scores: Floats, labels: Bools, count_type: type[np.integer[Any]]) -> None:
        steps = np.unique(-scores[labels])
        step = np.searchsorted(steps, -scores)
        counted = np.flatnonzero(step < len(steps))  # rows below every buyer never count
        self._rows = _grouping(step, counted, len(steps), count_type)
        self._buyers = _grouping(step, np.flatnonzero(labels), len(steps), count_type)

    def average_precision(self, weights: NDArray[Any]) -> Floats:
        """AP for each column of `weights`, which says how often each row counts.

        Ties count as in scikit-learn, and as there a column with no buyer scores 0.
        """
        buyers = self._buyers @ weights
        buyers_so_far = _running_total(buyers)
        rows_so_far = _running_total(self._rows @ weights)
        precision = buyers_so_far / np.maximum(rows_so_far, 1)
        ap: Floats = np.einsum("ij,ij->j", precision, buyers) / np.maximum(buyers_so_far[-1], 1)
        return ap


def _grouping(
    step: NDArray[np.intp], rows: NDArray[np.intp], steps: int, count_type: type[np.integer[Any]]
) -> csr_array:
    """The matrix that adds up, for each step, the weights of those of `rows` that belong to it."""
    return csr_array((np.ones(len(rows), count_type), (step[rows], rows)), (steps, len(step)))


def _running_total(counts: NDArray[Any]) -> NDArray[Any]:
    """Down the columns, several to a 64-bit word. No total outgrows its type, so none carries."""
    return np.cumsum(counts.view(np.uint64), axis=0).view(counts.dtype)


def average_precision(scores: Floats, labels: Bools) -> float:
    once = np.ones((len(labels), 1), np.uint64)
    return float(Ranking(scores, labels, np.uint64).average_precision(once)[0])


def ranks(values: Floats) -> Floats:
    """From 1 for the smallest, with ties averaged."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def roc_auc(scores: Floats, labels: Bools) -> float:
    buyers, others = int(labels.sum()), int((~labels).sum())
    return float((ranks(scores)[labels].sum() - buyers * (buyers + 1) / 2) / (buyers * others))


def top_fifth(scores: Floats) -> Bools:
    return ranks(-scores) / len(scores) <= 0.2


def rank_correlation(first: Floats, second: Floats) -> float | None:
    """Spearman's, or None where one side is all ties."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])
