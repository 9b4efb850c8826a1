"""An altered stored figure is caught, and named."""

import copy
import functools
import operator
from dataclasses import replace

import pytest

from lab_support import disagreements, request_for
from proofbox.plumbing.errors import InputError
from synthetic_shop import make_shop

ALTERED = {
    "freshness": [
        "task.test.rows",
        "lags.2.missed_rows",
        "lags.2.rank_correlation",
        "arms.stale.14d.ap.0",
        "arms.aged.90d.auc.0",
        "arms.aged.14d.mean_ap",
        "arms.aged.12h.change.seeds_lower",
        "arms.matched.14d.change.measurable",
        "arms.matched.12h.trained_table",
        "customer.id",
        "customer.invoices.1.amount",
        "customer.invoices.0.new_products",
    ],
    "versioning": [
        "arms.money/d_3.ap.0",
        "arms.control_1.top_fifth.buyers_in.0",
        "arms.frequency/c.served_table",
        "contrasts.money/c - money/b.mean",
        "top_fifth.mean_new_seed_rows_in",
        "changes.money.alarm",
        "changes.money.definitions.v2.fingerprint",
        "changes.frequency.bins.shares.0",
        "changes.frequency.guards.e.fingerprint_fails",
        "changes.frequency.month_on_month.backfills.3.at_switch",
        "sample.customers.3.scores.money",
        "sample.customers.4.label",
        "sample.customers.5.invoices.0.time",
        "sample.example.money.v2",
    ],
}


def altered(results, paths):
    results = copy.deepcopy(results)
    for path in paths:
        holder, key = results, None
        for step in path.split("."):
            holder = holder if key is None else holder[key]
            key = int(step) if isinstance(holder, list) else step
        nudges = {bool: operator.not_, str: "x{}".format, int: functools.partial(operator.add, 1)}
        holder[key] = nudges.get(type(holder[key]), lambda value: value + 0.001)(holder[key])
    return results


def dotted(names):
    return {name.replace("[", ".").replace("]", "") for name in names}


@pytest.mark.parametrize("lesson", ALTERED)
def test_each_altered_figure_is_named_and_no_other(lesson, small):
    request, results = small
    found = disagreements(lesson, altered(results[lesson], ALTERED[lesson]), request)
    assert dotted(found) == set(ALTERED[lesson])


def test_a_later_seed_shows_in_its_mean(small):
    request, results = small
    wrong = altered(results["freshness"], ["arms.stale.90d.ap.1"])
    assert "arms.stale.90d.mean_ap" in disagreements("freshness", wrong, request)


def test_the_full_depth_holds_every_seed_and_interval(small):
    request, results = small
    paths = ["arms.stale.90d.ap.1", "arms.aged.14d.change.low", "arms.aged.90d.seed0_change.high"]
    wrong = altered(results["freshness"], paths)
    assert dotted(disagreements("freshness", wrong, replace(request, full=True))) == set(paths)


def test_a_missing_arm_or_contrast(small):
    request, results = small
    wrong = copy.deepcopy(results)
    del wrong["freshness"]["arms"]["aged"]["14d"]
    del wrong["versioning"]["contrasts"]["money/c - money/b"]
    assert disagreements("freshness", wrong["freshness"], request) == ["the names of the arms"]
    assert disagreements("versioning", wrong["versioning"], request) == [
        "the names of the contrasts"
    ]


@pytest.mark.parametrize("months", [5, 21])
def test_other_data_gets_one_message(months, small, tmp_path):
    other = request_for(tmp_path, make_shop(1, months=months))
    with pytest.raises(InputError, match=r"made from other data \(Tidy\)"):
        disagreements("freshness", small[1]["freshness"], other)
