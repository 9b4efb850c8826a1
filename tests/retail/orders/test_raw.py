"""Reading order files: columns, the return rule, gaps and limits."""

import pandas as pd
import pytest

from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.orders import raw, sheets
from proofbox.retail.orders.raw import read_raw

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
    assert (lines.amount[0], lines.price[0], lines.country) == (3, 1.5, None)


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
    assert (lines.is_return.tolist(), lines.amount.tolist()) == ([False, True], [3, -1.5])


def test_purchases_that_happen_to_start_with_c_are_not_taken_for_returns(read):
    with pytest.raises(InputError, match='returns = "negative" if they are purchases'):
        read(HEADER + line("CO-1") + line("DE-2"))
    assert not read(HEADER + line("CO-1") + line("CO-2") + line("DE-3")).is_return.any()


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
        ([line(), line(invoice="")], "orders1.csv: the invoice is empty"),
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


@pytest.mark.parametrize("name", ["orders.csv", "orders.csv.gz", "orders.parquet"])
def test_too_many_lines_are_refused_before_any_is_parsed(name, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_LINES", 2)
    table, path = pd.DataFrame({"not even an order": [1, 2, 3]}), tmp_path / name
    (table.to_csv if "csv" in name else table.to_parquet)(path)
    with pytest.raises(InputError, match="3 lines or more, and the limit is 2"):
        read_raw(Request((path,)))


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Date,Time", "2024-01-31,23:30"),
        ("Date,Invoice time", "31/01/2024,11:30 PM"),
        ("Time", "2024-01-31 23:30"),
        ("Created at", "2024-01-31 23:30:00 -0500"),
    ],
)
def test_times_are_those_on_the_shops_own_clock(read, titles, cells):
    lines = read(HEADER.replace("InvoiceDate", titles) + line(time=cells))
    assert (str(lines.time[0])[:16], lines.dates_only) == ("2024-01-31T23:30", False)


def test_a_customer_a_time_and_an_amount_are_enough(read):
    lines = read("customer,date,amount\na,2024-01-02,5\nb,2024-01-02,7\na,2024-01-02,-2\n")
    assert (lines.missing, lines.dates_only) == (("invoice", "stock_code", "price"), True)
    assert (lines.amount.tolist(), lines.is_return.tolist()) == ([5, 7, -2], [False, False, True])


def test_a_column_of_blanks_is_no_column(read):
    lines = read(HEADER.replace("\n", ",Country\n") + ",,2,2024-01-02,1.5,7,\n1,TEA,1,,1,,Peru\n")
    assert (lines.missing, lines.country) == (("invoice", "stock_code"), None)


def test_a_price_and_a_quantity_come_before_a_total_that_is_not_named(read):
    text = HEADER.replace("\n", ",Total\n") + line().replace("\n", ",2.5\n")
    assert read(text).amount.tolist() == [3]
    assert read(text, settings='[columns]\namount = "Total"').amount.tolist() == [2.5]


def test_an_orders_total_is_not_taken_for_each_lines(read):
    text = "Order,Customer,Date,Total\n" + "".join(f"{n},7,2024-01-02,{n}\n" * 2 for n in (1, 2, 3))
    with pytest.raises(InputError, match="'Total' is the same on all lines of an order"):
        read(text)
    assert read(text, settings='[columns]\namount = "Total"').amount.sum() == 12


def test_missing_columns_get_one_message_whose_settings_work(read):
    text = "Kunde,Datum,Betrag\n7,2024-01-02,5\n"
    with pytest.raises(InputError, match="Its columns are: 'Kunde', 'Datum', 'Betrag'") as raised:
        read(text)
    settings = str(raised.value).partition("\n\n")[2]
    for name in ("Kunde", "Datum", "Betrag"):
        settings = settings.replace("...", name, 1)
    assert read(text, settings=settings).amount.tolist() == [5]


def test_ids_that_differ_only_in_case(read):
    def customers(*texts, **options):
        return read(*texts, **options).customer.codes.tolist()

    twins = HEADER + line(customer="a1") + line(customer="B2") + line(customer="A1")
    with pytest.raises(InputError, match=r"orders0.csv has the ids 'A1' and 'a1'.*case_sensitive"):
        read(twins)
    assert customers(twins, settings="case_sensitive_ids = true") == [2, 1, 0]
    assert customers(twins, settings="case_sensitive_ids = false") == [0, 1, 0]
    assert customers(HEADER + line(customer="jo@x.org") + line(customer="Jo@X.org")) == [0, 0]
    assert customers(HEADER + line(customer="a1"), HEADER + line("2", customer="A1")) == [0, 0]
