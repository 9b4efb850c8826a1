"""The committed freshness results against figures that were worked out apart from this code."""

import pytest

from lab_support import shipped

RESULTS = shipped("freshness")
ARMS = RESULTS["arms"]
LAGS = {lag["name"]: lag for lag in RESULTS["lags"]}


def test_the_task():
    train, valid, test = (RESULTS["task"][split] for split in ("train", "valid", "test"))
    spans = [(len(s["cutoffs"]), s["cutoffs"][0], s["cutoffs"][-1]) for s in (train, valid, test)]
    assert spans == [
        (13, "2010-03-01", "2011-03-01"),
        (3, "2011-04-01", "2011-06-01"),
        (5, "2011-07-01", "2011-11-01"),
    ]
    assert (train["rows"], valid["rows"], test["rows"]) == (44_521, 14_673, 26_851)
    assert train["rows_by_month"][::12] == [1_802, 4_607]
    assert test["rows_by_month"][-1] == 5_722
    assert (round(train["buy_rate"], 3), round(test["buy_rate"], 4)) == (0.234, 0.1974)


def test_every_arm_is_there_with_twenty_seeds():
    lags = ["0", "1h", "1d", "3d", "7d", "14d", "30d", "60d", "90d", "180d"]
    assert {name: list(arm) for name, arm in ARMS.items()} == {
        "stale": lags,
        "matched": lags[:7],
        "aged": lags,
    }
    lengths = {
        len(at[key]) for arm in ARMS.values() for at in arm.values() for key in ("ap", "auc")
    }
    assert lengths == {20}
    assert RESULTS["data"]["public"]


def test_seed_0():
    stale = [round(ARMS["stale"][lag]["ap"][0], 4) for lag in ("0", "7d", "30d")]
    matched = [round(ARMS["matched"][lag]["ap"][0], 4) for lag in ("7d", "14d", "30d")]
    assert (stale, matched) == ([0.5450, 0.5459, 0.5391], [0.5423, 0.5331, 0.5406])


def test_means():
    assert [round(ARMS["stale"][lag]["mean_ap"], 4) for lag in ("0", "180d")] == [0.5452, 0.4725]
    assert [round(ARMS["stale"][lag]["mean_auc"], 4) for lag in ("0", "30d")] == [0.7983, 0.7928]


@pytest.mark.parametrize(
    ("arm", "lag", "mean", "low", "high"),
    [
        ("stale", "7d", +0.0016, -0.0008, +0.0038),
        ("stale", "14d", +0.0011, -0.0026, +0.0048),
        ("stale", "30d", -0.0037, -0.0088, +0.0009),
        ("matched", "30d", -0.0027, -0.0078, +0.0021),
        ("aged", "30d", -0.0177, -0.0242, -0.0113),
    ],
)
def test_changes_and_their_intervals(arm, lag, mean, low, high):
    change = ARMS[arm][lag]["change"]
    assert round(change["mean"], 4) == mean
    assert (change["low"], change["high"]) == pytest.approx((low, high), abs=0.001)
    assert change["measurable"] == (high < 0)


def test_the_cost_is_measurable_from_60_days():
    assert round(ARMS["stale"]["60d"]["change"]["mean"], 4) == -0.0171
    measurable = [lag for lag, arm in ARMS["stale"].items() if arm["change"]["measurable"]]
    assert measurable == ["60d", "90d", "180d"]


def test_seeds_that_agree():
    arms = [("stale", "7d"), ("stale", "30d"), ("aged", "30d")]
    assert [ARMS[arm][lag]["change"]["seeds_lower"] for arm, lag in arms] == [0, 20, 20]


def test_one_seed_can_mislead():
    alone = ARMS["stale"]["30d"]["seed0_change"]
    assert (alone["low"], alone["high"]) == pytest.approx((-0.0113, -0.0005), abs=0.001)
    matched = ARMS["matched"]["14d"]
    assert matched["seed0_change"]["measurable"]
    assert not matched["change"]["measurable"]


def test_what_a_lag_hides():
    assert [LAGS[lag]["missed_rows"] for lag in ("1h", "1d", "7d", "30d")] == [0, 252, 1_534, 5_461]
    month = LAGS["30d"]
    assert month["unseen_customers"] == 716
    assert (month["aged_equal_rows"], month["aged_other_rows"]) == (21_137, 5_714)
    rates = "missed_buy_rate", "other_buy_rate", "rank_correlation", "aged_other_buy_rate"
    assert [round(month[rate], 3) for rate in rates] == [0.411, 0.143, 0.952, 0.408]
    assert month["missed_in_top_fifth"] == pytest.approx(
        {"fresh": 0.548, "stale": 0.465}, abs=0.0005
    )


def test_the_featured_customer():
    customer = RESULTS["customer"]
    assert (customer["id"], customer["cutoff"]) == ("12433", "2011-11-01")
    assert (customer["rule"]["candidates"], customer["rule"]["relaxed"]) == (43, False)


@pytest.mark.parametrize(
    ("moment", "expected"),
    [("2011-11-01", (7, 11_159.76, 267)), ("2011-10-25", (6, 9_661.10, 227))],
)
def test_the_featured_customers_invoices(moment, expected):
    seen = [invoice for invoice in RESULTS["customer"]["invoices"] if invoice["time"] < moment]
    orders = sum(not invoice["is_return"] for invoice in seen)
    money, products = (sum(invoice[key] for invoice in seen) for key in ("amount", "new_products"))
    assert (orders, round(money, 2), products) == expected
