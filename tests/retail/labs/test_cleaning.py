"""However the same orders are cut into files, the lab and the rebuild keep the same lines."""

import numpy as np
import pandas as pd
import pytest

from lab_support import request_for
from proofbox.request import Request
from proofbox.retail.labs.cleaning import kept_lines
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.orders.raw import read_raw
from proofbox.retail.rebuild_labs.lines import clean
from synthetic_shop import make_shop, write_lines

LINES = make_shop(customers=40, months=17)
INSIDE_AN_INVOICE = np.flatnonzero(LINES["Invoice"].duplicated())[300]


def cleaned(request):
    raw = read_raw(request)
    assert kept_lines(raw).tolist() == clean(raw).place.tolist()
    dataset = load_dataset(request)
    return dataset.data, dataset.lines[["time", "amount", "is_return"]].to_dict("list")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return cleaned(request_for(tmp_path_factory.mktemp("whole"), LINES))


@pytest.mark.parametrize(
    "parts",
    [
        [LINES, LINES],
        [LINES[:INSIDE_AN_INVOICE], LINES[INSIDE_AN_INVOICE:]],
        [LINES[:INSIDE_AN_INVOICE], LINES[200:]],
        [LINES, LINES[100:INSIDE_AN_INVOICE], LINES[:0]],
        [part for _, part in LINES.groupby("Country")],
    ],
    ids=["twice", "split", "overlapping", "contained", "by country"],
)
def test_files_may_overlap_and_come_in_any_order(parts, whole, tmp_path):
    assert cleaned(request_for(tmp_path, *parts)) == whole
    assert cleaned(request_for(tmp_path, *reversed(parts))) == whole


@pytest.mark.parametrize("name", ["orders.csv", "orders.xlsx"])
def test_the_file_type_makes_no_difference(name, whole, tmp_path):
    assert cleaned(Request((write_lines(LINES, tmp_path / name),))) == whole


@pytest.mark.parametrize("dropped", [["StockCode"], ["StockCode", "Invoice"]])
def test_copies_are_found_without_products_or_invoices(dropped, whole, tmp_path):
    lines = LINES.drop(columns=dropped)
    for start in (200, INSIDE_AN_INVOICE):
        found = cleaned(request_for(tmp_path, lines[:INSIDE_AN_INVOICE], lines[start:]))[1]
        assert sorted(found["amount"]) == sorted(whole[1]["amount"])


def test_lines_repeated_inside_one_file_stay(tmp_path):
    repeated = pd.concat([LINES, LINES[:5]])
    assert len(cleaned(request_for(tmp_path, repeated, LINES))[1]["time"]) == len(LINES) + 5


def test_invoice_numbers_may_start_again_each_year(tmp_path):
    years = [
        year.assign(Invoice=pd.factorize(year["Invoice"])[0], StockCode="TEA")
        for _, year in LINES.groupby(LINES["InvoiceDate"].dt.year)
    ]
    assert len(cleaned(request_for(tmp_path, *years))[1]["time"]) == len(LINES)


def test_only_lines_without_a_customer_are_dropped(whole, tmp_path):
    guests = LINES[:50].assign(**{"Customer ID": None})
    totals = pd.DataFrame({"Invoice": ["Total"], "Quantity": [12_345]})
    assert cleaned(request_for(tmp_path, pd.concat([guests, LINES, totals]))) == whole
    free = LINES.assign(Price=0.0)
    assert len(cleaned(request_for(tmp_path, free))[1]["time"]) == len(LINES)
