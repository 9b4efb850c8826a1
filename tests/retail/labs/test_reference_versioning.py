"""The committed versioning results against figures that were worked out apart from this code."""

from statistics import mean

import numpy as np
import pytest

from lab_support import shipped
from proofbox.retail.labs.drift import Bins
from proofbox.retail.labs.ranking import average_precision

RESULTS = shipped("versioning")
ARMS = RESULTS["arms"]
CHANGES = MONEY, FREQUENCY = RESULTS["changes"]["money"], RESULTS["changes"]["frequency"]


def both(key, digits=None):
    return [round(change[key], digits) for change in CHANGES]


def test_there_are_25_arms_of_twenty_seeds():
    assert [len(arm["ap"]) for arm in ARMS.values()] == [20] * 25
    assert ARMS["a"]["ap"] == shipped("freshness")["arms"]["stale"]["0"]["ap"]


def test_the_size_of_the_changes():
    assert both("test_rows_changed") == [11_528, 5_467]
    assert both("train_rows_changed") == [17_515, 7_507]
    assert both("median_change", 2) == [40.29, -1]
    assert FREQUENCY["largest_change"] == -132
    assert both("changed_buy_rate", 3) == [0.285, 0.358]
    assert both("other_buy_rate", 3) == [0.131, 0.156]
    assert MONEY["rank_correlation"] == pytest.approx([0.986] * 5, abs=0.001)
    assert {round(value, 3) for value in FREQUENCY["rank_correlation"]} == {0.988, 0.989, 0.990}


@pytest.mark.parametrize(
    ("arm", "low", "high"),
    [
        ("money/b", -0.0019, -0.0005),
        ("money/c", -0.0009, -0.0001),
        ("frequency/b", +0.0017, +0.0064),
        ("frequency/c", +0.0009, +0.0056),
    ],
)
def test_intervals(arm, low, high):
    change = ARMS[arm]["change"]
    assert (change["low"], change["high"]) == pytest.approx((low, high), abs=0.001)
    assert change["measurable"]


def test_changes_from_a():
    expected = {
        "money/b": -0.0012,
        "money/c": -0.0005,
        "money/d_1": -0.0012,
        "money/drop_1": -0.0340,
        "frequency/b": +0.0040,
        "frequency/c": +0.0031,
        "frequency/d_1": +0.0026,
        "frequency/drop_1": -0.0395,
        "control_1": -0.0391,
    }
    assert {arm: round(ARMS[arm]["change"]["mean"], 4) for arm in expected} == expected
    lower = [ARMS[arm]["change"]["seeds_lower"] for arm in ("money/b", "money/c", "frequency/c")]
    assert lower == [14, 20, 0]


def measurable_at(pattern):
    return {k for k in (1, 3, 6, 9) if RESULTS["contrasts"][pattern.format(k=k)]["measurable"]}


def test_mixing_against_a_full_backfill_and_against_dropping():
    assert measurable_at("money/d_{k} - money/b") == set()
    assert measurable_at("frequency/d_{k} - frequency/b") - {3} == {6}  # 3 depends on the draws
    assert measurable_at("money/d_{k} - money/drop_{k}") == {1, 3, 6}
    assert measurable_at("frequency/d_{k} - frequency/drop_{k}") == {1, 3, 6}


def test_the_top_fifth():
    arms = "money/c", "money/b", "frequency/c", "frequency/b"
    entering = [mean(ARMS[arm]["top_fifth"]["rows_in"]) for arm in arms]
    assert entering == pytest.approx([50, 399, 276, 500], abs=0.5)
    assert round(RESULTS["top_fifth"]["mean_new_seed_rows_in"]) == 476
    assert RESULTS["top_fifth"]["rows"] == 5_368


def test_ap_among_changed_rows():
    assert [round(mean(FREQUENCY["changed_ap"][arm]), 4) for arm in "ac"] == [0.7104, 0.7171]


def test_the_drift_guard():
    assert both("alarm", 4) == [0.0370, 0.0651]
    fired = [
        [change["guards"][scenario]["months_fired"] for scenario in "ac"] for change in CHANGES
    ]
    assert fired == [[5, 5], [5, 2]]
    assert round(FREQUENCY["guards"]["c"]["psi"][2], 4) == 0.0649


def test_month_on_month_drift_misses_a_partial_backfill():
    money, frequency = (change["month_on_month"]["backfills"]["6"] for change in CHANGES)
    assert round(money["at_switch"], 4) == 0.0085
    assert round(MONEY["month_on_month"]["alarm"], 4) == 0.0091
    assert (money["fires"], frequency["fires"]) == (False, False)
    assert round(money["v2_share"], 3) == 0.573


@pytest.mark.parametrize("change", CHANGES)
def test_the_name_and_fingerprint_guards(change):
    def failing(guard):
        return "".join(name for name, scenario in change["guards"].items() if scenario[guard])

    assert failing("plain_name_fails") == ""
    assert failing("versioned_name_fails") == "cd"
    assert failing("fingerprint_fails") == "cde"


def test_the_worked_example():
    example = RESULTS["sample"]["example"]
    assert (example["id"], example["cutoff"]) == ("12346", "2011-07-01")
    assert example["frequency"] == {"v1": 12, "v2": 8}
    assert example["money"] == pytest.approx({"v1": -64.68, "v2": 77_556.46})
    assert [round(example["scores"][served], 3) for served in ("v1", "money")] == [0.112, 0.222]


def test_the_sample():
    customers = RESULTS["sample"]["customers"]
    labels = np.array([customer["label"] for customer in customers], bool)
    assert (len(customers), customers[0]["id"], customers[-1]["id"]) == (58, "12346", "18265")
    assert labels.sum() == 18
    v1, v2 = (np.array([each["frequency"][v] for each in customers]) for v in ("v1", "v2"))
    assert (v1 != v2).sum() == 15
    scores = [np.array([each["scores"][key] for each in customers]) for key in ("v1", "frequency")]
    assert [round(average_precision(each, labels), 6) for each in scores] == [0.838451, 0.848839]
    bins = Bins(**{key: np.array(values) for key, values in FREQUENCY["bins"].items()})
    assert (round(bins.psi(v1), 6), round(bins.psi(v2), 6)) == (0.230210, 0.183196)
