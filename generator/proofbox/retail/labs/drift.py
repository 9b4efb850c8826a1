"""The population stability index of a served column against the one that was trained on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from proofbox.retail.labs.features import Floats

SMALLEST_SHARE = 0.0001


@dataclass(frozen=True)
class Bins:
    edges: Floats
    shares: Floats

    @classmethod
    def of(cls, trained: Floats) -> Self:
        edges = np.unique(np.quantile(trained, np.linspace(0.1, 0.9, 9)))
        return cls(edges, _shares(trained, edges))

    def psi(self, served: Floats) -> float:
        shares = _shares(served, self.edges)
        return float(np.sum((shares - self.shares) * np.log(shares / self.shares)))


def _shares(values: Floats, edges: Floats) -> Floats:
    """A value equal to an edge goes in the lower bin."""
    counts = np.bincount(np.searchsorted(edges, values), minlength=len(edges) + 1)
    return np.maximum(counts / len(values), SMALLEST_SHARE)
