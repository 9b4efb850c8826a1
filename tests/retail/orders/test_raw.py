"""Reading order files: columns, the return rule, gaps and limits."""

import pandas as pd
import pytest

from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.orders import raw, sheets
from proofbox.retail.orders.raw import read_raw
from synthetic_shop import write_lines

HEADER = "Invoice,StockCode,Quantity,InvoiceDate,Price,Customer ID\n"


def line(invoice="1", quantity=2, customer="7", time="2024-01-02 10:00"):
    return f"{invoice},TEA,{quantity},{time},1.5,{customer}\n"


@pytest.fixture
def read(tmp_path):
    def written(*texts, settings=""):
        for number, text in enumerate(texts):
            (tmp_path / f"orders{number}.csv").write_text(text, "utf-8")
        (tmp_path / "proofbox.toml").write_text(settings, "utf-8")
        return read_raw(Request((tmp_path,), tmp_path / "proofbox.toml"))

    return written


@pytest.mark.parametrize(
    ("header", "settings"),
    [
        ("INVOICENO,stockcode,QUANTITY,invoicedate,unitprice,CUSTOMERID", ""),
        ("order_id,sku,qty,order_date,unit_price,customer_id", ""),
        ("Beleg,sku,qty,date,price,Kunde", '[columns]\ninvoice = "beleg"\ncustomer = "Kunde"'),
    ],
)
def test_column_names(read, header, settings):
    lines = read(f"{header}\n{line()}", settings=settings)
    texts = [each.names.to_pylist() for each in (lines.invoice, lines.stock_code, lines.customer)]
    assert texts == [["1"], ["TEA"], ["7"]]
    assert (lines.quantity[0], lines.price[0], lines.country) == (2, 1.5, None)


def test_a_mapped_country_must_be_there(read):
    with pytest.raises(InputError, match="no column 'Land'"):
        read(HEADER + line(), settings='[columns]\ncountry = "Land"')


def test_the_settings_settle_dates_and_decimals(read):
    text = HEADER.replace(",", ";") + "1;TEA;2;01/02/2024;1,250;7\n"
    with pytest.raises(InputError):
        read(text)
    lines = read(text, settings='date_order = "dmy"\ndecimal = ","')
    assert (str(lines.time[0])[:10], lines.price[0]) == ("2024-02-01", 1.25)


@pytest.mark.parametrize("ids", [["9", "10", "100"], ["10", "9", "A1"]])
def test_ids_sort_by_size_when_all_are_numbers(read, ids):
    text = HEADER + "".join(line(customer=name) for name in reversed(ids))
    assert read(text).customer.names.to_pylist() == ids


@pytest.mark.parametrize(
    ("purchase", "refund", "quantity", "settings"),
    [
        ("1", "C2", -1, ""),
        ("1", "c2", -1, ""),
        ("1", "2", -1, ""),
        ("C1", "C2", -1, 'returns = "negative"'),
        ("1", "RET-2", -1, 'return_prefix = "RET"'),
        ("1", "RET-2", 1, 'return_prefix = "RET"'),
        ("1", "C2", 1, 'returns = "prefix"'),
    ],
)
def test_returns_are_found_and_subtract(read, purchase, refund, quantity, settings):
    lines = read(HEADER + line(purchase) + line(refund, quantity), settings=settings)
    assert (lines.is_return.tolist(), lines.quantity.tolist()) == ([False, True], [2, -1])


def test_purchases_that_happen_to_start_with_c_are_not_taken_for_returns(read):
    with pytest.raises(InputError, match='returns = "negative" if they are purchases'):
        read(HEADER + line("CO-1") + line("CO-2"))


def test_a_return_prefix_that_matches_nothing(read):
    with pytest.raises(InputError, match="No invoice number starts with 'R'"):
        read(HEADER + line(), settings='return_prefix = "R"')


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([line(quantity="")], "orders0.csv: the quantity is empty on 1 .* customer 7, invoice 1"),
        ([line() + line(time="")], "orders0.csv: the time is empty"),
        ([line(customer="")], "No line in .*orders0.csv has a customer id"),
        ([""], "orders0.csv"),
        ([line(), line(time="2024-01-02T10:00:00Z")], "orders1.csv have a time zone"),
    ],
)
def test_unusable_lines(read, texts, message):
    with pytest.raises(InputError, match=message):
        read(*(HEADER + text for text in texts))


@pytest.mark.parametrize(
    ("module", "limit"), [(sheets, "MOST_BYTES"), (sheets, "MOST_LINES"), (raw, "MOST_CUSTOMERS")]
)
def test_limits(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=r"the limit is 1\. Export"):
        read(HEADER + line() + line(customer="8"))


@pytest.mark.parametrize("name", ["orders.csv", "orders.parquet"])
def test_too_many_lines_are_refused_before_any_is_parsed(name, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_LINES", 2)
    path = write_lines(pd.DataFrame({"not even an order": [1, 2, 3]}), tmp_path / name)
    with pytest.raises(InputError, match="3 lines or more, and the limit is 2"):
        read_raw(Request((path,)))


def test_a_time_of_day_in_its_own_column_is_not_silently_dropped(read):
    apart = HEADER.replace("InvoiceDate", "Date,Time") + line(time="2024-01-02,09:30")
    with pytest.raises(InputError, match="date and the time of day in separate columns"):
        read(apart)
    assert str(read(apart, settings='[columns]\ntime = "Date"').time[0]).startswith("2024-01-02T00")
    together = HEADER.replace("InvoiceDate", "Time") + line()
    assert str(read(together).time[0]).startswith("2024-01-02T10")
