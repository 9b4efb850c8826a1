"""Both labs on authors' shops: settings, real records, and shops too small for the usual rules."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from lab_support import LESSONS, disagreements, request_for, run_lab
from proofbox.retail.labs import privacy
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.lessons.versioning.lab_sample import step_for
from synthetic_shop import make_shop


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_full_rebuild_agrees(lesson, small):
    request, results = small
    assert disagreements(lesson, results[lesson], replace(request, full=True)) == []


def test_the_settings_are_followed(small):
    results = small[1]["freshness"]
    hours = {lag["name"]: lag["hours"] for lag in results["lags"]}
    assert hours == {"0": 0, "12h": 12, "14d": 336, "90d": 2160}
    assert list(results["arms"]["matched"]) == ["0", "12h", "14d"]
    assert results["task"]["horizon_days"] == 45
    assert (results["data"]["name"], results["data"]["currency"]) == ("Tidy", "kr")


def test_running_numbers_count_only_what_is_shown(small):
    customers = small[1]["versioning"]["sample"]["customers"]
    assert [each["id"] for each in customers] == [str(n + 1) for n in range(len(customers))]
    numbers = {int(invoice["invoice"]) for each in customers for invoice in each["invoices"]}
    assert numbers == set(range(1, len(numbers) + 1))
    assert small[1]["freshness"]["customer"]["id"] == "1"


def test_running_numbers_owe_nothing_to_the_real_ids(tmp_path):
    def numbered(lines):
        dataset = load_dataset(request_for(tmp_path, lines))
        ids = privacy.customer_ids(dataset, dataset.lines["customer"].unique())
        return dataset.lines["customer"].map(ids).tolist()

    lines = make_shop(customers=60)
    assert numbered(lines) == numbered(
        lines.assign(**{"Customer ID": 10**8 - lines["Customer ID"]})
    )


def test_the_sample_stays_between_50_and_100_customers():
    sizes = {len(range(0, count, step_for(count))) for count in range(50, 200_001, 7)}
    assert (min(sizes), max(sizes)) == (50, 100)


def test_a_tiny_shop_with_text_ids_no_returns_and_months_without_a_buyer(tmp_path, capsys):
    lines = make_shop(4, customers=14, months=17).drop(columns="Country")
    lines = lines[lines["Quantity"] > 0]
    lines["Customer ID"] = "Zoë " + lines["Customer ID"].astype(str)
    quiet = lines["InvoiceDate"].dt.strftime("%Y-%m").isin(["2022-08", "2023-02", "2023-04"])
    lines = pd.concat([lines[~quiet], lines.tail(1).assign(InvoiceDate=pd.Timestamp("2023-05-29"))])
    request = request_for(
        tmp_path, lines, settings='lags = ["365d", "30d"]\nreal_records = true', seeds=1
    )
    freshness, versioning = (run_lab(lesson, request) for lesson in LESSONS)
    assert freshness["task"]["scored_cutoffs"] == ["2022-12-01", "2023-01-01", "2023-03-01"]
    assert freshness["customer"]["cutoff"] == versioning["sample"]["cutoff"] == "2023-03-01"
    assert freshness["customer"]["rule"]["relaxed"]
    assert versioning["backfills"] == [1, 3]
    assert versioning["changes"]["money"]["median_change"] is None
    said = capsys.readouterr().err
    assert f"Featuring a customer who {freshness['customer']['rule']['text']}." in said
    assert f"one customer's {len(freshness['customer']['invoices'])} invoices" in said
    assert f"scores of {len(versioning['sample']['customers'])} customers" in said
    assert "Zoë" not in said + json.dumps([freshness, versioning], ensure_ascii=False)
    assert disagreements("freshness", freshness, request) == []
    assert versioning["data"].pop("real_records")  # as the first release stored them
    assert disagreements("versioning", versioning, replace(request, settings=None)) == []


def test_a_sample_with_no_buyer_starts_later(tmp_path):
    lines = make_shop(customers=110, months=16)
    lines = lines[(lines["InvoiceDate"] < "2023-02-28") | (lines.index == lines.index[-1])]
    known = sorted(lines.loc[lines["InvoiceDate"] < "2023-03-01", "Customer ID"].unique())
    order = lines.head(1).assign(Invoice="1", InvoiceDate=pd.Timestamp("2023-03-02"))
    lines = pd.concat([lines, order.assign(**{"Customer ID": known[1]})])
    request = request_for(tmp_path, lines, settings="real_records = true", seeds=1)
    results = run_lab("versioning", request)
    rule = results["sample"]["rule"]
    assert rule == {"step": 2, "start": 1, "relaxed": True, "candidates": len(known)}
    assert sum(customer["label"] for customer in results["sample"]["customers"]) == 1
    assert disagreements("versioning", results, request) == []
