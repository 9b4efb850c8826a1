"""Seeded random cases, ties included, against scikit-learn, scipy and pandas."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score, roc_auc_score

from proofbox.retail.labs import bootstrap, ranking
from proofbox.retail.labs.drift import Bins
from proofbox.retail.labs.outcomes import Outcome, difference
from proofbox.retail.rebuild_labs.resampling import redrawn_ap

SEEDS = range(25)


def exactly(expected):
    return pytest.approx(expected, rel=0, abs=1e-12)


def month(seed, rows=None):
    """Scores with anything from all ties to none, and labels of both kinds."""
    random = np.random.default_rng(seed)
    rows = rows or random.integers(2, 200)
    scores = random.integers(0, random.choice([1, 3, 20, 10**9]), rows) / 7
    labels = random.random(rows) < random.random()
    labels[:2] = True, False
    return scores, labels


@pytest.mark.parametrize("seed", SEEDS)
def test_plain_scores(seed):
    scores, labels = month(seed)
    expected = average_precision_score(labels, scores)
    assert ranking.average_precision(scores, labels) == exactly(expected)
    assert ranking.roc_auc(scores, labels) == exactly(roc_auc_score(labels, scores))
    share = pd.Series(scores).rank(ascending=False, pct=True)
    assert ranking.top_fifth(scores).tolist() == (share <= 0.2).tolist()
    expected = exactly(spearmanr(scores, labels)[0]) if np.ptp(scores) else None
    assert ranking.rank_correlation(scores, labels * 1.0) == expected


@pytest.mark.filterwarnings("ignore:No positive class")
@pytest.mark.parametrize("count_type", [np.uint16, np.uint32])
@pytest.mark.parametrize("seed", SEEDS)
def test_weighted_ap(seed, count_type):
    scores, labels = month(seed)
    weights = np.random.default_rng(seed).poisson(1, (len(labels), 8)).astype(count_type)
    weights[1] += 1
    weights[labels, 0] = 0  # a draw that misses every buyer
    expected = [average_precision_score(labels, scores, sample_weight=w) for w in weights.T]
    found = ranking.Ranking(scores, labels, count_type).average_precision(weights)
    assert found == exactly(expected)


@pytest.mark.parametrize("rows", [150, 2**16 - 1, 2**16])
def test_a_draw_scores_as_its_redrawn_rows_do(rows, monkeypatch):
    monkeypatch.setattr(bootstrap, "DRAWS", 8)
    monkeypatch.setattr(bootstrap, "BLOCK", 4)
    scores, labels = month(3, rows)
    labels[scores.argmin()] = True  # so that the running total reaches the number of rows
    random = np.random.RandomState(2)
    draws = [random.randint(rows, size=rows) for _ in range(8)]
    expected = [average_precision_score(labels[drawn], scores[drawn]) for drawn in draws]
    assert bootstrap.score_month(scores[None], labels, 2)[0, 2:] == exactly(expected)


@pytest.mark.parametrize("seed", range(5))
def test_the_rebuild_has_the_same_ap_in_every_draw(seed):
    scores, labels = month(seed)
    both = bootstrap.score_month(np.array([scores, -scores]), labels, seed)
    assert both[0, 2:] == exactly(redrawn_ap(labels, scores, seed))
    assert both[1, 2:] == exactly(redrawn_ap(labels, -scores, seed))


def test_a_difference_pairs_seeds_and_draws():
    noise = np.random.default_rng(0).random((2, 1001))
    gain = np.linspace(0, 1, 1001) + np.array([[0.1], [-0.3]])
    baseline = Outcome(None, [], None, np.array([0.5, 0.5]), noise)
    arm = Outcome(None, [], None, np.array([0.8, 0.4]), noise + gain)
    counts = {"seeds_lower": 1, "seeds_higher": 1, "measurable": False}
    assert difference(arm, baseline) == pytest.approx(
        {"mean": 0.1, "low": -0.075, "high": 0.875} | counts
    )
    counts = {"seeds_lower": 0, "seeds_higher": 1, "measurable": True}
    alone = {"mean": 0.3, "low": 0.125, "high": 1.075} | counts
    assert difference(arm, baseline, seeds=1) == pytest.approx(alone)


@pytest.mark.parametrize("seed", SEEDS)
def test_psi_against_counting_by_hand(seed):
    trained, served = month(seed)[0], month(seed + 1)[0]
    edges = [-math.inf, *sorted(set(np.quantile(trained, np.linspace(0.1, 0.9, 9)))), math.inf]
    expected = 0
    for low, high in itertools.pairwise(edges):
        before, after = (
            max(sum(low < value <= high for value in column) / len(column), 0.0001)
            for column in (trained, served)
        )
        expected += (after - before) * math.log(after / before)
    assert Bins.of(trained).psi(served) == exactly(expected)
    assert Bins.of(trained).psi(trained) == 0
