"""Refitting arms, with no cache, and scoring them with scikit-learn's own metrics."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed, parallel_config
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score, roc_auc_score
from tqdm import tqdm

from proofbox.retail.rebuild_labs.lines import Bools, Floats
from proofbox.retail.rebuild_labs.replay import digest_of
from proofbox.retail.rebuild_labs.resampling import redrawn_ap
from proofbox.retail.rebuild_labs.rows import Rows


class Setup(NamedTuple):
    trained: Floats
    labels: Bools
    served: Floats

    def digests(self) -> dict[str, str]:
        return {"trained_table": digest_of(self.trained), "served_table": digest_of(self.served)}


@dataclass(frozen=True)
class Refit:
    scores: Floats
    ap: float
    auc: float
    redrawn: Floats | None  # AP in each bootstrap draw


@contextmanager
def starting_workers() -> Iterator[None]:
    """Workers take seconds to import scikit-learn. Let them, while the lines are being read."""
    with parallel_config("loky", inner_max_num_threads=1):
        started = Parallel(-1, return_as="generator")(delayed(_ready)() for _ in range(cpu_count()))
        try:
            yield
        finally:
            list(started)


def _ready() -> None:
    """To unpickle this, a worker imports this module."""


def refit(
    setups: Mapping[str, Setup], test: Rows, seeds: int, full: bool
) -> dict[str, list[Refit]]:
    """Seed 0 of each arm; in full, every seed, and its AP in each draw."""
    sharing: dict[str, list[str]] = defaultdict(list)
    for name, setup in setups.items():
        sharing[digest_of(setup.trained)].append(name)
    fits = [(names, seed) for names in sharing.values() for seed in range(seeds if full else 1)]
    refits: dict[str, list[Refit]] = {name: [] for name in setups}
    with parallel_config("loky", inner_max_num_threads=1):
        finished = Parallel(-1, return_as="generator")(
            delayed(_fit)([setups[name] for name in names], seed, test, full)
            for names, seed in fits
        )
        pause = 0.1 if sys.stderr.isatty() else 30  # a log keeps every redrawing
        progress = tqdm(finished, "refits", len(fits), leave=False, mininterval=pause, delay=pause)
        for (names, _), served in zip(fits, progress, strict=True):
            for name, result in zip(names, served, strict=True):
                refits[name].append(result)
    return refits


def scorer(trained: Floats, labels: Bools, seed: int) -> Callable[[Floats], Floats]:
    if np.bincount(labels, minlength=2).min() < 2:
        return lambda rows: np.full(len(rows), 0.5)
    model = HistGradientBoostingClassifier(random_state=seed).fit(trained, labels)
    return lambda rows: model.predict_proba(rows)[:, 1]


def _fit(setups: list[Setup], seed: int, test: Rows, full: bool) -> list[Refit]:
    score = scorer(setups[0].trained, setups[0].labels, seed)
    tables = {digest_of(setup.served): setup.served for setup in setups}
    scored = {key: _score(score(rows), test, full) for key, rows in tables.items()}
    return [scored[digest_of(setup.served)] for setup in setups]


def _score(scores: Floats, test: Rows, full: bool) -> Refit:
    rows = test.months
    months = {i: (test.label[rows[i]], scores[rows[i]]) for i in test.scored}
    return Refit(
        scores,
        float(np.mean([average_precision_score(*month) for month in months.values()])),
        float(np.mean([roc_auc_score(*month) for month in months.values()])),
        np.mean([redrawn_ap(*month, i) for i, month in months.items()], axis=0) if full else None,
    )


def completed(rebuilt: list[Any], stored: list[Any], seeds: int) -> list[Any]:
    """A figure for every seed: rebuilt where the seed was refitted, else taken on trust."""
    return [*rebuilt, *stored[len(rebuilt) :], *[np.nan] * seeds][:seeds]


@dataclass(frozen=True)
class Seeds:
    """An arm's AP for every seed, and the seeds that were refitted."""

    ap: list[float]
    refits: list[Refit]

    def minus(self, other: Seeds, stored: dict[str, Any], seeds: int | None = None) -> Any:
        """The change in AP. Without the draws, the interval's ends are taken from `stored`."""
        gaps = np.subtract(self.ap, other.ap)[:seeds]
        low, high = stored["low"], stored["high"]
        if self.refits[0].redrawn is not None:
            ends = np.quantile(self._redrawn(seeds) - other._redrawn(seeds), [0.025, 0.975])
            low, high = ends.tolist()
        return {
            "mean": float(gaps.mean()),
            "seeds_lower": int(np.count_nonzero(gaps < 0)),
            "seeds_higher": int(np.count_nonzero(gaps > 0)),
            "low": low,
            "high": high,
            "measurable": not low <= 0 <= high,
        }

    def _redrawn(self, seeds: int | None) -> Floats:
        mean: Floats = np.array([refit.redrawn for refit in self.refits[:seeds]]).mean(axis=0)
        return mean


def every_seed(refits: list[Refit], stored_ap: list[float], seeds: int) -> Seeds:
    return Seeds(completed([refit.ap for refit in refits], stored_ap, seeds), refits)
