"""Rows, labels and features of random shops against their definitions, one row at a time."""

import textwrap

import numpy as np
import pandas as pd
import pytest

from lab_support import request_for, shipped
from proofbox.plumbing.errors import InputError
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.lessons.versioning.lab_changes import DEFINITIONS, changes_of
from proofbox.retail.rebuild_labs.replay import Replay
from proofbox.retail.rebuild_labs.rows import rebuild_dataset
from synthetic_shop import make_shop

DAY = pd.Timedelta(days=1)


@pytest.fixture(scope="module", params=range(3))
def case(request, tmp_path_factory):
    """Times fall on a coarse grid, so that many lines lie exactly on a cutoff or a window's end."""
    lines = make_shop(request.param, customers=25, months=17)
    lines["InvoiceDate"] = lines["InvoiceDate"].dt.floor("D").map(on_the_grid)
    asked = request_for(tmp_path_factory.mktemp("shop"), lines.sample(frac=1, random_state=0))
    return lines, load_dataset(asked), asked


def on_the_grid(time):
    return time.replace(day=1) + DAY * (0, 23, 30)[time.day % 3]


def by_definition(theirs, moment):
    seen = theirs[theirs["InvoiceDate"] < moment]
    if seen.empty:
        return [np.nan] * 6
    bought = seen[seen["Quantity"] > 0]
    return [
        (moment - seen["InvoiceDate"].max()) / DAY,
        bought["Invoice"].nunique(),
        seen["Quantity"] @ seen["Price"],
        1 - len(bought) / len(seen),
        (moment - seen["InvoiceDate"].min()) / DAY,
        bought["StockCode"].nunique(),
    ]


def each_test_row(lines, dataset):
    for customer, cutoff in zip(dataset.test.customer, dataset.test.cutoff, strict=True):
        name = int(dataset.raw.customer.names[customer].as_py())
        yield lines[lines["Customer ID"] == name], pd.Timestamp(cutoff)


@pytest.mark.parametrize("days", [0, 7, 200])
def test_features(case, days):
    lines, dataset, asked = case
    expected = [
        by_definition(theirs, at - days * DAY) for theirs, at in each_test_row(lines, dataset)
    ]
    found = dataset.features(dataset.test, 24 * days)
    np.testing.assert_allclose(found, expected, atol=1e-9)
    rebuilt = rebuild_dataset({"data": dataset.data}, asked)
    to_the_bit = rebuilt.table(Replay(rebuilt.lines).columns(rebuilt.test, 24 * days))
    np.testing.assert_array_equal(found, to_the_bit)


def test_labels_and_second_versions(case):
    lines, dataset, _ = case
    money, frequency = (change.test["v2"] for change in changes_of(dataset))
    for row, (theirs, cutoff) in enumerate(each_test_row(lines, dataset)):
        bought = theirs[theirs["Quantity"] > 0]
        before = bought[bought["InvoiceDate"] < cutoff]
        window = bought["InvoiceDate"].between(cutoff, cutoff + 30 * DAY, "left")
        assert dataset.test.label[row] == window.any()
        assert money[row] == pytest.approx(before["Quantity"] @ before["Price"])
        assert frequency[row] == before["InvoiceDate"].dt.date.nunique()


def test_rows_are_the_known_customers_in_order_of_arrival(case):
    lines, dataset, _ = case
    in_order = lines.sort_values(["InvoiceDate", "Invoice"])
    for cutoff, month in zip(dataset.train.cutoffs, dataset.train.months, strict=True):
        known = in_order.loc[in_order["InvoiceDate"] < cutoff, "Customer ID"].unique()
        found = dataset.raw.customer.names.take(dataset.train.customer[month]).to_pylist()
        assert found == [str(name) for name in known]


def test_the_stored_definitions_are_the_code_that_computes_the_columns(case):
    lines = case[1].lines
    for name, change in shipped("versioning")["changes"].items():
        for version, definition in change["definitions"].items():
            scope = {}
            exec("def column(lines):\n" + textwrap.indent(definition["text"], " "), scope)
            assert scope["column"](lines).equals(DEFINITIONS[name][version](lines))


def ending_on(day):
    lines = make_shop(customers=60, months=18)
    last = lines.tail(1).assign(InvoiceDate=pd.Timestamp(day))
    return pd.concat([lines[lines["InvoiceDate"] < day], last])


def test_a_short_history_is_told_how_much_is_needed_and_that_is_enough(tmp_path):
    with pytest.raises(InputError, match=r"14 months and then 30 days.*up to 2023-03-31"):
        load_dataset(request_for(tmp_path, ending_on("2023-03-30 23:59")))
    task = load_dataset(request_for(tmp_path, ending_on("2023-03-31"))).task()
    assert task["train"]["cutoffs"] == ["2022-04-01", "2022-05-01", "2022-06-01", "2022-07-01"]
    assert task["test"]["cutoffs"][-1] == "2023-03-01"


def test_a_mistyped_year_does_not_move_the_cutoffs(tmp_path):
    with pytest.raises(InputError, match=r"no order between 2023-06-\d\d and 2032-06-01"):
        load_dataset(request_for(tmp_path, ending_on("2032-06-01")))


def test_customers_who_never_come_back_leave_nothing_to_predict(tmp_path):
    with pytest.raises(InputError, match=r"No training month .* nothing to predict"):
        load_dataset(request_for(tmp_path, make_shop().drop_duplicates("Customer ID")))
