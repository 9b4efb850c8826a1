"""Order files as they are downloaded, read with no settings."""

import io

import numpy as np
import pandas as pd
import pytest

from proofbox.request import Request
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.orders.raw import read_raw
from shop_exports import cdnow, sales_sample, shopify, superstore
from synthetic_shop import make_shop

LINES = make_shop(customers=30, months=17)
BOUGHT = LINES[LINES["Quantity"] > 0]
SHOPIFY = """\
Name,Email,Financial Status,Subtotal,Created at,Lineitem quantity,Lineitem price,Lineitem sku,\
Billing Country,Cancelled at,Refunded Amount
#C5,ann@x.org,partially_refunded,30,2024-03-05 10:00:00 -0500,2,10,TEA,CA,,4
#C5,,,,,1,10,,,,
#C4,bo@x.org,refunded,20,2024-03-04 10:00:00 -0500,1,20,POT,US,,25
#C3,bo@x.org,voided,7,2024-03-03 10:00:00 -0500,1,7,TEA,US,,0
#C2,bo@x.org,refunded,9,2024-03-02 10:00:00 -0500,1,4,TEA,US,2024-03-02 11:00:00 -0500,9
#C2,bo@x.org,,,2024-03-02 10:00:00 -0500,1,5,CUP,,,
#C1,Ann@X.org,paid,15,2024-02-29 23:30:00 -0500,1,10,TEA,US,,0
#C1,Ann@X.org,,,2024-02-29 23:30:00 -0500,1,20,POT,,,
#C0,,paid,10,2024-02-01 10:00:00 -0500,1,10,TEA,,,0
"""


def as_text(table, path):
    table.to_csv(path, index=False, encoding="cp1252")


def as_workbook(table, path):
    table.to_excel(buffer := io.BytesIO(), index=False)
    path.write_bytes(buffer.getvalue())


@pytest.mark.parametrize(
    ("export", "save", "missing"),
    [
        (superstore, as_text, ["price"]),
        (superstore, as_workbook, ["price"]),
        (sales_sample, as_text, ["price"]),
        (cdnow, as_text, ["invoice", "stock_code", "price"]),
    ],
)
def test_every_customer_has_their_spending(export, save, missing, tmp_path):
    save(export(LINES), tmp_path / "orders.csv")
    dataset = load_dataset(Request((tmp_path / "orders.csv",)))
    spent = (BOUGHT["Quantity"] * BOUGHT["Price"]).groupby(BOUGHT["Customer ID"]).sum()
    assert list(dataset.lines.groupby("customer")["amount"].sum()) == pytest.approx(list(spent))
    assert set(dataset.lines["time"]) == set(BOUGHT["InvoiceDate"].dt.normalize())
    assert (dataset.data["missing"], dataset.data["dates_only"]) == (missing, True)


def test_a_shopify_export_line_by_line(tmp_path):
    (tmp_path / "orders.csv").write_text(SHOPIFY)
    raw = read_raw(Request((tmp_path,)))

    def texts(column):
        return [column.names[code].as_py() if code >= 0 else "" for code in column.codes]

    columns = (raw.invoice, raw.customer, raw.country, raw.stock_code)
    lines = zip(*map(texts, columns), raw.amount, raw.is_return, strict=True)
    assert sorted(line for line in lines if line[1]) == [
        ("#C1", "Ann@X.org", "US", "POT", 10, False),  # at half price
        ("#C1", "Ann@X.org", "US", "TEA", 5, False),
        ("#C4", "bo@x.org", "US", "", -20, True),  # less the shipping
        ("#C4", "bo@x.org", "US", "POT", 20, False),
        ("#C5", "Ann@X.org", "CA", "", -4, True),
        ("#C5", "Ann@X.org", "CA", "", 10, False),
        ("#C5", "Ann@X.org", "CA", "TEA", 20, False),
    ]
    assert np.datetime64("2024-02-29T23:30") in raw.time
    assert (raw.return_rule, raw.voided_lines) == ("a refund", 3)


def test_a_shopify_export_cut_down_to_its_lines(tmp_path):
    as_text(shopify(LINES).filter(regex="Name|Email|Created|Lineitem"), tmp_path / "orders.csv")
    total = read_raw(Request((tmp_path,))).amount.sum()
    assert total == pytest.approx(BOUGHT["Quantity"] @ BOUGHT["Price"])


def test_an_older_shopify_export_beside_a_newer_changes_nothing(tmp_path, capsys):
    newer = shopify(LINES)
    older = newer[newer["Created at"] < "2023"].assign(**{"Cancelled at": None})
    older["Financial Status"] = older["Financial Status"].replace(r".+", "paid", regex=True)
    as_text(newer, tmp_path / "newer.csv")
    as_text(older.assign(**{"Refunded Amount": older["Refunded Amount"] / 4}), tmp_path / "old.csv")
    alone = load_dataset(Request((tmp_path / "newer.csv",)))
    fates = newer["Financial Status"].value_counts()
    said = capsys.readouterr().err
    assert "Read as a Shopify export: customer from 'Email'" in said
    orders, returns = fates.drop("voided").sum(), fates.filter(like="refunded").sum()
    assert f"{orders} orders and {returns} returns" in said
    assert "lines of voided or cancelled orders" in said
    pd.testing.assert_frame_equal(load_dataset(Request((tmp_path,))).lines, alone.lines)
