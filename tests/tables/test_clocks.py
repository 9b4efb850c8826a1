from datetime import UTC, date, datetime, time

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from proofbox.plumbing.errors import InputError
from proofbox.tables import Column, read_columns

DAY, EVENING = datetime(2011, 3, 31), datetime(2011, 3, 31, 21, 30)


def read(path, title="Date", **options):
    [table] = read_columns(path, {"at": Column((title,), "time", **options)})
    return table["at"].to_pylist(), table.field("at").metadata[b"title"].decode()


@pytest.fixture
def csv(tmp_path):
    def write(*lines):
        (tmp_path / "a.csv").write_text("\n".join(lines))
        return tmp_path / "a.csv"

    return write


def test_a_date_is_joined_to_its_time_of_day(csv):
    path = csv(
        "Date,Time",
        "31/03/2011,21:30",
        "2011-03-31 00:00:00,9:30 PM",
        "31 Mar 2011,2011-03-31T21:30:00",
        "2011-03-31 21:30,08:00",
        "2011-03-31,",
    )
    assert read(path) == ([EVENING] * 4 + [DAY], "Date + Time")


def test_the_time_that_is_named_after_the_date_comes_first(csv):
    path = csv("Time,ChangeDate,change_time", "08:00,2011-03-31,21:30Z")
    assert read(path, "ChangeDate")[0] == [EVENING.replace(tzinfo=UTC)]
    assert read(csv("Date,Uhr", "2011-03-31,21:30"), clocks=("Uhr",))[0] == [EVENING]


def test_only_a_column_of_times_is_joined_and_then_every_cell_must_be_one(csv):
    assert read(csv("Date,Time", "2011-03-31,evening")) == ([DAY], "Date")
    with pytest.raises(InputError, match=r"'Date \+ Time', row 3: '2011-03-31 noon'"):
        read(csv("Date,Time", "2011-03-31,21:30", "2011-03-31,noon"))


def test_typed_dates_and_times_are_joined(tmp_path):
    path = tmp_path / "a"
    pq.write_table(pa.table({"Date": [date(2011, 3, 31)], "Time": [time(21, 30)]}), path)
    assert read(path)[0] == [EVENING]
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Date", "Time"])
        sheet.write(1, 0, DAY, book.add_format({"num_format": "dd/mm/yy"}))
        sheet.write(1, 1, time(21, 30), book.add_format({"num_format": "hh:mm"}))
    assert read(path)[0] == [EVENING]


def test_a_wall_clock_time_stays_as_written(csv, tmp_path):
    path = csv("Date", "2011-03-31 21:30:00 -0400", "2011-03-31T21:30Z", "2011-03-31")
    assert read(path, wall_clock=True)[0] == [EVENING, EVENING, DAY]
    for zone in ("Asia/Tokyo", "+09:00"):
        cells = pa.array([datetime(2011, 3, 31, 12, 30, tzinfo=UTC)], pa.timestamp("us", zone))
        pq.write_table(pa.table({"Date": cells}), tmp_path / "a.parquet")
        assert read(tmp_path / "a.parquet", wall_clock=True)[0] == [EVENING]
