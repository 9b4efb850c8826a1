"""A blank is unknown, and what needs a missing column is left out."""

import numpy as np
import pytest

from lab_support import ALL_LESSONS, disagreements, request_for, run_lab
from proofbox.retail.labs.dataset import load_dataset
from shop_exports import cdnow
from synthetic_shop import make_shop

LINES = make_shop(customers=45, months=16)
REAL = "real_records = true"


def audited(folder, lines, settings=""):
    request = request_for(folder, lines, settings=settings)
    results = run_lab("leak_audit", request)
    assert disagreements("leak_audit", results, request) == []
    return results["fields"]


def test_a_blank_is_no_move_and_no_product(tmp_path):
    random, customer = np.random.default_rng(0), LINES["Customer ID"]
    blank = (random.random(len(LINES)) < 0.4) | (customer % 5 == 0)
    lines = LINES.assign(
        Country=(customer % 3).astype(str).mask(blank),
        StockCode=LINES["Price"].astype(str).mask(blank),  # so that no product's price changes
    )
    fields = audited(tmp_path, lines, REAL)
    for name in ("country", "is_domestic", "first_product_price"):
        assert (fields[name]["leaked_rows"], fields[name]["changed_keys"]) == (0, 0)
    dataset = load_dataset(request_for(tmp_path, lines))
    known = lines[lines["InvoiceDate"] < dataset.test.cutoffs[-1]].query("Quantity > 0")
    products = dataset.features(dataset.test)[dataset.test.months[-1], -1]
    assert products.sum() == known.groupby("Customer ID")["StockCode"].nunique().sum()


def test_a_country_on_each_orders_first_line_is_enough(tmp_path):
    sparse = LINES.assign(Country=LINES["Country"].mask(LINES["Invoice"].duplicated()))
    assert audited(tmp_path, sparse)["country"] == audited(tmp_path, LINES)["country"]


def test_a_field_that_most_customers_lack_gets_no_verdict(tmp_path):
    late = LINES["Customer ID"] % 4 == 0
    lines = LINES.assign(
        Country=LINES["Country"].where(late), StockCode=LINES["StockCode"].where(late)
    )
    assert not audited(tmp_path, lines).keys() & {"country", "is_domestic", "first_product_price"}


@pytest.mark.parametrize("settings", ["", REAL])
def test_orders_with_no_invoices_or_products(settings, tmp_path):
    request = request_for(tmp_path, cdnow(LINES), settings=f'lags = ["7d"]\n{settings}', seeds=1)
    found = {lesson: run_lab(lesson, request) for lesson in ALL_LESSONS}
    assert found["freshness"]["task"]["features"] == ["recency", "money", "return_share", "tenure"]
    assert list(found["versioning"]["changes"]) == ["money"]
    assert list(found["leak_audit"]["fields"]) == ["has_returned", "newsletter", "last_active_year"]
    for lesson, results in found.items():
        assert disagreements(lesson, results, request) == []
