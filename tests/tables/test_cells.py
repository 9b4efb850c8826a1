import random
from datetime import UTC, datetime, timedelta

import pytest

from proofbox.plumbing.errors import InputError


@pytest.mark.parametrize(
    ("cell", "key"),
    [
        ("12433.0", "12433"),
        ("12433,00", "12433"),
        ("12,433", "12433"),
        (" 12433\u00a0", "12433"),
        ("007", "007"),
        ('="007"', "007"),
        ("C12", "C12"),
        ("12e45", "12e45"),
        ("1.10", "1.10"),
        ("NA", "NA"),
        ("Cafe\u0301", "Café"),
        ("12345678901234567890123", "12345678901234567890123"),
    ],
)
def test_keys(read_cells, cell, key):
    assert read_cells("key", [cell]) == [key]


def test_words_for_a_missing_value_are_blank_where_blanks_are_allowed(read_cells):
    assert read_cells("key", ["", "NULL", "NA", "nan", "7"], blanks=True) == [None] * 4 + ["7"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1 234,5", "1\u202f000", "1'234,25"], [1234.5, 1000, 1234.25]),
        (["12,34,567.5"], [1234567.5]),
        (["0.125"], [0.125]),
        (["(2.5)", "2.5-", "−2.5", "-£2.5", "+2.5", ".5"], [-2.5, -2.5, -2.5, -2.5, 2.5, 0.5]),
        (["2,55 €", "1.234e+03"], [2.55, 1234]),
    ],
)
def test_numbers(read_cells, cells, numbers):
    assert read_cells("number", cells) == numbers


def test_any_float_survives_either_decimal_mark_to_the_last_bit(read_cells):
    pick = random.Random(0)
    numbers = [pick.uniform(-1, 1) * 10 ** pick.randint(-12, 12) for _ in range(2000)]
    points = [f"{number:,}" for number in numbers]
    commas = [cell.translate(str.maketrans(".,", ",.")) for cell in points]
    assert read_cells("number", points) == read_cells("number", commas) == numbers


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%dT%H:%M:%S.%f",
        "%Y/%m/%d %H:%M",
        "%Y%m%d %H:%M",
        "%d/%m/%Y %H:%M:%S",
        "%d.%m.%Y, %H:%M",
        "%m/%d/%y %I:%M %p",
        "%Y-%m-%d %I:%M %p",
        "%d-%b-%y %H:%M",
        "%a, %d %b %Y %H:%M:%S",
        "%B %d, %Y at %I:%M:%S\u202f%p",
    ],
)
def test_times(read_cells, spelling):
    times = [datetime(2011, 1, 1) + timedelta(minutes=2411 * step) for step in range(200)]
    assert read_cells("time", [time.strftime(spelling) for time in times]) == times


def test_offsets_give_utc(read_cells):
    cells = [
        "2011-03-01T12:00:00Z",
        "2011-03-01 14:00:00+02",
        "2011-03-01 17:30:00 +0530",
        "2011-03-01 08:30-03:30",
        "1 Mar 2011 12:00 UTC",
    ]
    assert read_cells("time", cells) == [datetime(2011, 3, 1, 12, tzinfo=UTC)] * 5


def test_a_setting_settles_what_the_values_leave_open(read_cells):
    assert read_cells("time", ["01/02/03"], date_order="dmy") == [datetime(2003, 2, 1)]
    assert read_cells("time", ["01/02/03"], date_order="mdy") == [datetime(2003, 1, 2)]
    assert read_cells("time", ["01/02/03"], date_order="ymd") == [datetime(2001, 2, 3)]
    assert read_cells("number", ["1.234"], decimal=",") == [1234]


@pytest.mark.parametrize(
    ("kind", "cells", "message"),
    [
        ("time", ["01/01/2011", "01/03/2011"], "row 3: '01/03/2011' can be .* date_order"),
        ("time", ["25/12/10"], "row 2: '25/12/10' can be read day first or year first"),
        ("time", ["13/01/2011", "14/01/2011", "01/13/2011"], "row 4: .* as a date day first"),
        ("time", ["2011-01-01", "2011-02-30"], "row 3: '2011-02-30' cannot be read as a date"),
        ("time", ["2011-01-01 10:00 EST"], "row 2: .* cannot be read"),
        ("time", ["2011-01-01 25:00"], "row 2: .* cannot be read"),
        ("time", ["infinity"], "row 2: .* cannot be read"),
        ("time", ["40544.35"], "row 2: .* format the column as dates"),
        ("time", ["2011-01-01 10:00:00Z", "2011-01-01 10:00"], "row 3: .* has no time zone"),
        ("time", ["2011-01-01", " "], "row 3: the cell is empty"),
        ("number", ["5", "1.234"], "row 3: '1.234' can be read .* decimal = "),
        ("number", ["1.5", "2.5", "3,5"], "row 4: '3,5' cannot be read .* decimal point"),
        ("number", ["inf"], "row 2: 'inf' cannot be read"),
        ("number", ["1e999"], "row 2: '1e999' cannot be read"),
        ("number", ["-"], "row 2: '-' cannot be read"),
        ("number", ["NaN"], "row 2: 'NaN' stands for no value"),
        ("key", ["1", "1.23457E+18"], "row 3: .* has lost digits"),
    ],
)
def test_a_doubtful_cell_is_named(read_cells, kind, cells, message):
    with pytest.raises(InputError, match=f"cells.csv, column 'cell', {message}"):
        read_cells(kind, cells)
