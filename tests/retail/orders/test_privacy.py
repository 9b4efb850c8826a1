"""No order of a private shop can be found again from what is stored or published."""

import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from command_line import proofbox, snapshot
from lab_support import ALL_LESSONS, request_for, run_lab
from proofbox.plumbing.files import digest
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.lessons.freshness.lab_customer import featured_customer
from proofbox.retail.lessons.leak_audit.lab_history import changes_by_field
from proofbox.retail.lessons.versioning.lab_changes import changes_of
from proofbox.retail.orders.consent import objection
from synthetic_shop import make_shop, write_lines

ONE_LAG = 'lags = ["7d"]\n'
TIME = r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d"


def traceable(customers):
    """Every time and amount is so odd that it could not turn up by chance."""
    lines = make_shop(3, customers, months=16)
    random, invoice = np.random.default_rng(0), pd.factorize(lines["Invoice"])[0]
    lines["InvoiceDate"] += pd.to_timedelta(random.integers(1, 60, len(lines))[invoice], "s")
    return lines.assign(Price=lines["Price"] + random.uniform(0, 0.01, len(lines)))


def traces(lines, text):
    """What the text gives away: ids, times, and any line's, order's or customer's amount."""
    amount, customer = lines["Quantity"] * lines["Price"], lines["Customer ID"]
    totals = [
        part.groupby(customer).cumsum() for part in (amount, amount.clip(0), amount.clip(None, 0))
    ]
    amounts = pd.concat([lines["Price"], amount, amount.groupby(lines["Invoice"]).sum(), *totals])
    amounts = amounts[(amounts - amounts.round(2)).abs() > 1e-5].abs()
    numbers = np.array(re.findall(r"\b\d+\.\d{5,}", text), float)
    times = {time.replace("T", " ") for time in re.findall(TIME, text)}
    words = set(re.findall(r"(?<![\w.])[\w-]+", text))
    return {
        "amounts": set(amounts.round(6)) & set(numbers[numbers > 1].round(6)),
        "times": set(lines["InvoiceDate"].astype(str)) & times,
        "ids": {*customer.astype(str), *lines["Invoice"], *lines["StockCode"], *lines["Country"]}
        & words,
    }


def stored(folder, lines, settings=""):
    request = request_for(folder, lines, settings=ONE_LAG + settings, seeds=1)
    return {lesson: run_lab(lesson, request) for lesson in ALL_LESSONS}


def test_the_search_finds_real_records_and_by_default_nothing(tmp_path):
    lines = traceable(12)
    real = stored(tmp_path, lines, "real_records = true")
    assert all(traces(lines, json.dumps(each))["times"] for each in real.values())
    assert traces(lines, json.dumps(real["versioning"]["changes"]))["amounts"]
    made_up = stored(tmp_path, lines)
    assert not any(traces(lines, json.dumps(made_up)).values())
    money = made_up["versioning"]["changes"]["money"]
    assert money["test_rows_changed"] > 0
    assert (money["median_change"], money["largest_change"]) == (None, None)
    data = made_up["freshness"]["data"]
    assert (data["first_day"], data["last_day"]) == ("2022-01-01", "2023-03-30")
    for lesson, key in (("freshness", "arms"), ("versioning", "arms"), ("leak_audit", "fields")):
        assert made_up[lesson][key] == real[lesson][key]


@pytest.mark.slow
def test_nothing_is_found_in_a_built_site(tmp_path):
    lines = traceable(80)
    write_lines(lines, tmp_path / "orders.csv")
    (tmp_path / "proofbox.toml").write_text(ONE_LAG)
    proofbox("lab", "--data", "orders.csv", "--seeds", "1", cwd=tmp_path)
    proofbox("build", cwd=tmp_path)
    files = snapshot(*(tmp_path / name for name in ("stored_results", "boxes", "dist")))
    text = "\n".join(content.decode(errors="replace") for content in files.values())
    assert re.search(TIME, text)
    assert not any(traces(lines, text).values())


def shown_lines(folder, lines, settings=""):
    return load_dataset(request_for(folder, lines, settings=settings)).shown.lines


def test_shops_that_share_no_order_show_the_same_customers(tmp_path):
    one, other = (shown_lines(tmp_path, make_shop(seed, months=17)) for seed in (0, 1))
    assert one.equals(other)
    # Stored results are checked against these very lines, so they may never change.
    assert digest(one.to_csv(lineterminator="\n")) == "82dd23dfe83b4cef"


def test_amounts_follow_the_shop_but_not_one_customer_or_a_handful(tmp_path):
    def typical(lines, factor):
        return shown_lines(tmp_path, lines.assign(Price=lines["Price"] * factor))["amount"].median()

    many, few = make_shop(months=17), make_shop(customers=15, months=17)
    whale = np.where(many["Customer ID"] == many["Customer ID"][0], 1e6, 1)
    assert typical(many, 100) == pytest.approx(100 * typical(many, 1), rel=0.01)
    assert typical(many, whale) == typical(many, 1)
    assert typical(few, 100) == typical(few, 1)


@pytest.mark.parametrize(("months", "horizon"), [(15, 1), (40, 365), (120, 30)])
def test_the_made_up_customers_have_something_to_teach(months, horizon, tmp_path):
    lines = make_shop(months=months).query("Quantity > 0").assign(Country="Peru", Price=2)
    request = request_for(tmp_path, lines, settings=f"horizon_days = {horizon}")
    dataset = load_dataset(request)
    test = dataset.shown.test
    assert test.cutoffs[test.scored()[-1]] == dataset.test.cutoffs[dataset.test.scored()[-1]]
    assert not featured_customer(dataset.shown)["rule"]["relaxed"]
    assert all(change.touched[test.months[-1]].any() for change in changes_of(dataset.shown))
    for log in changes_by_field(dataset.shown).values():
        assert log["old_value"].notna().any()


def test_real_records_are_published_only_with_the_setting(tmp_path):
    (settings := tmp_path / "proofbox.toml").write_text("real_records = true")
    private = {"name": "Tidy", "public": False}
    for data in (private, private | {"real_records": True}):
        assert "real customers of Tidy" in objection({"data": data}, None)
        assert objection({"data": data}, settings) is None
    for data in (private | {"made_up": True}, {"public": True}):
        assert objection({"data": data}, None) is None


def test_that_rule_loads_no_heavy_library():
    code = "import sys, proofbox.retail.orders.consent; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "duckdb", "pyarrow", "numpy"} & set(loaded)
