from datetime import datetime

import pytest
import xlsxwriter

from proofbox.plumbing.errors import InputError
from proofbox.tables import Column, Spelling, connect, open_tables, read_columns

COLUMNS = {
    "id": Column(("id",), "key", blanks=True),
    "price": Column(("price",), "number"),
    "time": Column(("time",), "time"),
}
HEADER = ["id", "price", "time"]
NOON = datetime(2011, 3, 1, 12, 0, 1)


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        path = tmp_path / "a.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 1, row)
                    if "#REF!" in row:
                        sheet.write_formula(number, 1 + row.index("#REF!"), "=A1", None, "#REF!")
        return path

    return write


def values(path, name):
    return [table[name].to_pylist() for table in read_columns(path, COLUMNS)]


def test_a_title_empty_rows_and_mixed_cells(workbook):
    rows = [[489434, 1 / 3, NOON], [], ["C1", 1e-12, "2011-03-01 12:00:01"], ["007", 6, NOON]]
    path = workbook(Sales=[[], ["Sales"], [], HEADER, *rows])
    assert values(path, "id") == [["489434", "C1", "007"]]
    assert values(path, "price") == [[1 / 3, 1e-12, 6]]
    assert values(path, "time") == [[NOON] * 3]


def test_a_number_cell_is_not_read_by_the_decimal_mark_of_the_text_around_it(workbook):
    path = workbook(Sales=[HEADER, *([1, price, NOON] for price in (1.234, "1.234", "2,5", 1 / 3))])
    assert values(path, "price") == [[1.234, 1234, 2.5, 1 / 3]]


def test_a_long_id_is_kept_from_a_text_cell_and_refused_from_a_number_cell(workbook):
    long = "1234567890123456789"
    assert values(workbook(Sales=[HEADER, [long, 1, NOON], [5, 1, NOON]]), "id") == [[long, "5"]]
    with pytest.raises(InputError, match=r"column 'id', row 3: .* has lost digits"):
        values(workbook(Sales=[HEADER, [long, 1, NOON], [int(long), 1, NOON]]), "id")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1, "x", NOON], "column 'price', row 5: 'x' cannot be read"),
        ([1, True, NOON], "column 'price', row 5: 'true' cannot be read"),
        (["#REF!", 1, NOON], "column 'id', row 5: '#VALUE!'"),
        ([1, 1, 40544], "column 'time', row 5: '40544' cannot be read"),
        ([1, 1, "13/02/2011"], "column 'time', row 5: .* swapped day and month"),
    ],
)
def test_a_bad_cell_is_named_by_sheet_and_row(workbook, row, message):
    with pytest.raises(InputError, match=f"a.xlsx, sheet 'Sales', {message}"):
        values(workbook(Sales=[[], HEADER, [1, 1, NOON], [], row]), "id")


def test_every_sheet_of_the_table_is_read_and_a_skipped_one_is_named(workbook, capsys):
    path = workbook(Notes=[["Hello"]], A=[HEADER, [1, 1, NOON]], Empty=[], B=[HEADER, [2, 1, NOON]])
    assert values(path, "id") == [["1"], ["2"]]
    assert "sheet 'Notes'" in capsys.readouterr().err


def test_a_sheet_with_only_its_header_has_no_rows(workbook):
    assert values(workbook(A=[HEADER, [1, 1, NOON]], B=[HEADER]), "price") == [[1], []]


@pytest.mark.parametrize("second", [[[2, 1, NOON]], [["id", "prise", "time", "more"]]])
def test_a_sheet_that_may_continue_the_table_is_not_skipped(workbook, second):
    with pytest.raises(InputError, match="sheet 'B' has no column"):
        values(workbook(A=[HEADER, [1, 1, NOON]], B=second), "id")


def test_sheets_can_be_named(workbook):
    path = workbook(Notes=[["Hello"]], Sales=[HEADER, [1, 1, NOON]])
    with connect() as db:
        assert len(open_tables(db, path, COLUMNS, Spelling(), ["Sales"])) == 1
        with pytest.raises(InputError, match=r'set sheet = \["Sales"\]'):
            open_tables(db, path, COLUMNS, Spelling(), [])
        with pytest.raises(InputError, match="Did you mean 'Sales'"):
            open_tables(db, path, COLUMNS, Spelling(), ["Sale"])


def test_a_workbook_is_parsed_once_until_it_changes(workbook, monkeypatch):
    values(workbook(Sales=[HEADER, [1, 1, NOON]]), "price")
    path = workbook(Sales=[HEADER, [1, 2, NOON]])
    assert values(path, "price") == [[2]]
    monkeypatch.delattr("fastexcel.read_excel")
    assert values(path, "price") == [[2]]


@pytest.mark.parametrize("name", ["a.csv", "a.xls", "a"])
def test_a_workbook_is_known_by_its_content(workbook, name):
    path = workbook(Sales=[HEADER, [1, 2, NOON]])
    assert values(path.rename(path.with_name(name)), "price") == [[2]]


def with_stray_cell(path, cell, value):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, [1, 2, "2011-03-01"])
        sheet.write(cell, value, book.add_format({"bold": True}))
    return path


def test_a_stray_cell_far_from_the_table(tmp_path):
    path = tmp_path / "a.xlsx"
    assert values(with_stray_cell(path, "XFD1048576", None), "price") == [[2]]
    assert values(with_stray_cell(path, "XFD3", " "), "price") == [[2]]
    with pytest.raises(InputError, match="reaches column XFD and row 1,048,576"):
        values(with_stray_cell(path, "XFD1048576", " "), "price")


def test_a_workbook_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.xlsx").open("wb") as file:
        file.write(b"PK\x03\x04")
        file.truncate(501 * 10**6)
    with pytest.raises(InputError, match="over 500 MB"):
        values(tmp_path / "a.xlsx", "id")
