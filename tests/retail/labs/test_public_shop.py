"""The labs on the full public data."""

import numpy as np
import pandas as pd
import pytest

from lab_support import LESSONS, disagreements, request_for, run_lab, shipped
from proofbox.check.values import differences
from proofbox.request import Request
from proofbox.retail.labs.dataset import load_dataset

pytestmark = pytest.mark.slow

SEEDS = 2
OVER_ALL_SEEDS = {"seeds", "mean_ap", "mean_auc", "change", "contrasts", "mean_new_seed_rows_in"}


def first_seeds(value):
    """What a run with few seeds shares with a full one."""
    if isinstance(value, dict):
        return {key: first_seeds(value[key]) for key in value.keys() - OVER_ALL_SEEDS}
    by_seed = isinstance(value, list) and len(value) in (19, 20) and not isinstance(value[0], dict)
    return value[: len(value) - 20 + SEEDS] if by_seed else value


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_real_run_gives_the_committed_results(lesson, shop_data):
    found = run_lab(lesson, Request((shop_data,), seeds=SEEDS))
    committed = {key: value for key, value in shipped(lesson).items() if key in found}
    assert list(differences(lesson, first_seeds(found), first_seeds(committed), 1e-12)) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_rebuild_agrees_with_the_committed_results(lesson, shop_data):
    assert disagreements(lesson, shipped(lesson), Request((shop_data,))) == []


def test_cleaning(shop_data):
    lines = load_dataset(Request((shop_data,))).lines
    assert len(lines) == 809_560
    assert (lines.groupby("invoice")["time"].nunique() > 1).sum() == 65


@pytest.mark.parametrize(
    ("hours", "recency", "frequency", "money", "tenure", "products"),
    [
        (0, 4.4, 7, 11_159.76, 437.609, 267),
        (1, 4.4, 7, 11_159.76, 437.567, 267),
        (72, 1.4, 7, 11_159.76, 434.609, 267),
        (168, 45.4, 6, 9_661.10, 430.609, 227),
        (720, 22.4, 6, 9_661.10, 407.609, 227),
    ],
)
def test_the_featured_customer(shop_data, hours, recency, frequency, money, tenure, products):
    dataset = load_dataset(Request((shop_data,)))
    theirs = dataset.test.customer == dataset.raw.customer.names.index("12433").as_py()
    row = dataset.features(dataset.test, hours)[np.flatnonzero(theirs)[-1]]
    assert round(row[0], 1) == recency
    assert row[[1, 2, 4, 5]] == pytest.approx([frequency, money, tenure, products], abs=0.0005)


@pytest.fixture
def years(shop_data):
    return [pd.read_parquet(path) for path in sorted(shop_data.glob("*.parquet"))]


def test_a_copy_with_one_more_final_line_is_still_the_public_shop(years, tmp_path):
    longer = pd.concat([years[1], years[1].tail(1).assign(StockCode="POSTAGE")])
    assert (
        load_dataset(request_for(tmp_path, longer, years[0])).data == shipped("freshness")["data"]
    )


def test_one_other_price_makes_it_a_private_shop(years, tmp_path):
    years[0].loc[0, "Price"] += 0.01
    data = load_dataset(request_for(tmp_path, *years)).data
    assert (data["public"], data["name"], data["credit"]) == (False, "the shop", "")


def test_later_orders_make_it_a_private_shop(years, tmp_path):
    later = years[1].tail(1).assign(InvoiceNo="1", InvoiceDate="2011-12-20 10:00:00")
    assert not load_dataset(request_for(tmp_path, *years, later)).data["public"]
