import csv
import errno
import gzip
import io
import itertools
import random
import signal
import threading
import time
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from proofbox.plumbing.errors import InputError
from proofbox.tables import (
    Column,
    MissingColumnsError,
    connect,
    count_lines,
    one_row,
    read_columns,
    read_headers,
    read_saved_text,
    table_files,
)

COLUMNS = {"id": Column(("Customer ID", "client"), "key"), "price": Column(("Price",), "number")}
CLEAN = "Customer ID,Price\n1,2.5\n2,3\n"
SPILL = "SET memory_limit = '40MB'; CREATE TABLE big AS SELECT hash(i) FROM range(10000000) AS t(i)"
VALUES = {"id": ["1", "2"], "price": [2.5, 3]}


def read(path, columns=COLUMNS):
    [table] = read_columns(path, columns)
    return table.to_pydict()


def saved(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        "\ufeff\n" + CLEAN,
        "sep=;\ncustomer_id;PRICE\n1;2,5\n2;3",
        "price\t client \r\n2.5\t1\r\n3\t2\r\n",
        'Sales, "all" shops\n\n"Price\nlist"\nCustomerID|Price\n1|2.5\n2|3\n',
        "Customer ID,Price\r\n1,2.5\n   \r\n\n,\n2,3\r,,,\n",
        'Customer ID, Price,\n"1", "2.5",\n 2 , 3\n',
    ],
)
def test_forms_of_csv(tmp_path, text):
    assert read(saved(tmp_path / "a.csv", text)) == VALUES


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_as_excel_saves_it(tmp_path, encoding, pack):
    text = "client\tPrice\r\n" + "1\t2\r\n" * 30000 + "Søren’s\t€3\r\n"
    found = read(saved(tmp_path / "a.csv", pack(text.encode(encoding))))
    assert (found["id"][29999:], found["price"][29999:]) == (["1", "Søren’s"], [2, 3])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_no_key_of_a_tiny_western_file_is_misread(tmp_path, encoding):
    keys = ["Müller", "José", "Åsa", "Søren", "Straße", "€5", "£5", "É", "ÄÖÜ", "Œ", "a"]
    for one, other in itertools.combinations_with_replacement(keys, 2):
        text = f"id\r\n{one}\r\n{other}"
        path = saved(tmp_path / "a.csv", text.encode(encoding))
        assert read_saved_text(path) == text


@pytest.mark.parametrize("title", ["BMI", "ID3", "MZ", "PAR1", "PK"])
def test_a_title_that_starts_like_a_binary_file_is_text(tmp_path, title):
    path = saved(tmp_path / "a.xls", f"{title},client,Price\n0,é,1\n".encode("cp1252"))
    assert read(path) == {"id": ["é"], "price": [1]}


def test_all_missing_columns_get_one_short_message(tmp_path):
    path = saved(tmp_path / "a.csv", ",".join(f"column {n}" for n in range(500)))
    with pytest.raises(MissingColumnsError, match="or 'client', and no 'Price'") as caught:
        read(path)
    assert list(caught.value.missing) == ["id", "price"]
    assert len(str(caught.value)) < 650
    assert read_headers(path, COLUMNS) == [caught.value.header]
    with pytest.raises(InputError, match=r"'Price'\. It does not look like a table"):
        read(saved(path, bytes(range(1, 9)) * 5000))


def test_lines_are_counted_unparsed_and_no_further_than_needed(tmp_path):
    path = saved(tmp_path / "a.csv.gz", gzip.compress(b"a\n" * 1_000_001))
    assert count_lines(path, 10**7) == 1_000_000
    assert 10 < count_lines(path, 10) < 100_000
    pq.write_table(pa.table({"a": [1, 2, 3]}), path)
    assert count_lines(path, 10) == 3


@pytest.mark.parametrize("seed", range(12))
def test_every_row_of_an_awkward_csv_arrives_in_order(tmp_path, seed):
    pick = random.Random(seed)
    notes = ["a", "#b", 'say "c"', "d,;|\te", "f\ng", "h\r\ni", "\\", "é"]
    rows = [[pick.choice(notes), str(number), pick.choice(notes)] for number in range(30)]
    above = [pick.choice([[], ["Title"], [pick.choice(notes), "x"]]) for _ in range(seed % 3)]
    ends = pick.choice([["\n"], ["\r\n"], ["\n", "\r\n"]])
    text, delimiter = io.StringIO(), pick.choice(",;\t|")
    for row in [*above, ["before", "id", "after"], *rows]:
        csv.writer(text, delimiter=delimiter, lineterminator=pick.choice(ends)).writerow(row)
        text.write(pick.choice(["", "", "", *ends]))
    columns = {name: Column((name,), "text") for name in ("before", "id", "after")}
    found = read(saved(tmp_path / "a.csv", text.getvalue()), columns)
    assert list(map(list, zip(*found.values(), strict=True))) == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CLEAN + "3,4,5\n", "row 4: 3 cells, but the header has 2"),
        ("a.csv", CLEAN + "\n3\n", "row 5: 1 cell, but the header has 2"),
        ("a.csv", CLEAN + '3,"4\n5,6\n', "row 4: a quote is not closed"),
        ("a.csv", f'Title\n\n{CLEAN}\n,\n"3\n",4\n4,x\n', "column 'Price', row 9: 'x'"),
        ("a.csv", "Custmer,Price\n1,2\n", "no column 'Customer ID' or 'client'. Did you mean 'Cus"),
        ("a.csv", "client,Price,Price\n1,2,3\n", "2 columns named 'Price'"),
        ("a.csv", b"client,Price\n\x81\xe9,3\n", "not text in one of UTF-8"),
        ("a.csv", "client,Price\né,1\n".encode() + b"\xe9,3", "not text"),
        ("a.csv", "\ufeff", "is empty"),
        ("a.csv", "", "is empty"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-9], "cannot be read"),
        ("a.gz", gzip.compress(CLEAN.encode())[:10] + b"\xff" * 9, "cannot be read"),
        ("a.parquet", b"PAR1\x15 and no more", "cannot be read"),
        ("a.xlsx", b"PK\x03\x04 and no more", "cannot be read"),
    ],
    ids=range(14),
)
def test_a_faulty_file_is_named(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(saved(tmp_path / name, content))


def test_a_bad_cell_deep_in_a_large_file_gets_its_own_row(tmp_path):
    lines = ["1,2"] * 3_000_000
    lines[2_500_000] = lines[2_900_000] = "1,x"
    with pytest.raises(InputError, match="row 2500002: 'x'"):
        read(saved(tmp_path / "a.csv", "client,Price\n" + "\n".join(lines)))


@pytest.mark.parametrize("name", ["a[1]", "a*", "a?", "it's", "price=9/a1", "{a1}"])
def test_a_path_is_never_a_pattern(tmp_path, name):
    saved(tmp_path / "a1.csv", "Customer ID,Price\n9,9\n")
    assert read(saved(tmp_path / f"{name}.csv", CLEAN)) == VALUES


def test_column_names_stay_data(tmp_path):
    title = "a\"b'; DROP TABLE x; --*"
    pq.write_table(pa.table({title: [1], "other": [2]}), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", {title: Column((title,), "key")}) == {title: ["1"]}


@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        ("key", pa.array([12433.0, float("nan"), None, 1.5]), ["12433", None, None, "1.5"]),
        ("key", pa.array([2**63 - 1]), ["9223372036854775807"]),
        ("key", pa.array([Decimal("12.000")]), ["12"]),
        ("key", pa.array([" a "]).dictionary_encode(), ["a"]),
        ("key", pa.nulls(1), [None]),
        ("number", pa.array([2.55], pa.float32()), [2.55]),
        ("number", pa.array([Decimal("0.10")]), [0.1]),
        ("text", pa.array([True]), ["true"]),
        ("time", pa.array([date(2011, 3, 1)]), [datetime(2011, 3, 1)]),
        ("time", pa.array([20110301]), [datetime(2011, 3, 1)]),
        ("time", pa.array([0], pa.timestamp("ns")), [datetime(1970, 1, 1)]),
        ("time", pa.array([0], pa.timestamp("s", "+09:00")), [datetime(1970, 1, 1, tzinfo=UTC)]),
    ],
)
def test_types_of_parquet(tmp_path, kind, cells, values):
    pq.write_table(pa.table({"a": cells}), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", {"a": Column(("a",), kind, blanks=True)}) == {"a": values}


@pytest.mark.parametrize("ids", [pa.array([1, 2.0**53]), pa.array([1, 2.0**24], pa.float32())])
def test_ids_too_long_for_their_float_type_are_refused(tmp_path, ids):
    pq.write_table(pa.table({"client": ids, "price": [1, 2]}), tmp_path / "a.parquet")
    with pytest.raises(InputError, match=r"row 2: .* has lost digits"):
        read(tmp_path / "a.parquet")


def test_a_folder_stands_for_its_tables_each_once(tmp_path):
    for name in ("b.CSV", "a.parquet", "more/c.xlsx", "~$c.xlsx", ".hidden.csv", "README.md"):
        saved(tmp_path / name, "x")
    found = table_files([tmp_path, tmp_path / "more" / ".." / "b.CSV"])
    assert [file.name for file in found] == ["a.parquet", "b.CSV", "c.xlsx"]
    with pytest.raises(InputError, match=r"no such file. Did you mean 'a.parquet'"):
        table_files([tmp_path / "a.parqet"])


def test_a_full_temporary_folder_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("csv.writer", full)
    with pytest.raises(InputError, match=r"^There is no room left .* set TMPDIR"):
        read(saved(tmp_path / "a.csv", "Title\n" + CLEAN))
    with pytest.raises(InputError, match="no room left"), connect() as db:
        db.execute(f"SET max_temp_directory_size = '1MB'; {SPILL}")


def test_ctrl_c_ends_a_query_at_once_and_leaves_no_folder(tmp_path, monkeypatch):
    """Left alone, the query would keep every thread busy for minutes."""

    def interrupted_query():
        with connect() as db:
            db.execute("CREATE TABLE t AS FROM range(1000000) AS t(i)")
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            db.execute("SELECT max(hash(i, j)) FROM t, range(100000) AS u(j)").fetchall()

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    started, handler = time.monotonic(), signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        interrupted_query()
    assert time.monotonic() - started < 10
    assert signal.getsignal(signal.SIGINT) is handler
    assert not list(tmp_path.iterdir())


def test_duckdb_fetches_no_extension_and_spills_to_a_folder_that_goes_away(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with connect() as db:
        assert one_row(db, "SELECT current_setting('autoinstall_known_extensions')") == (False,)
        db.execute(SPILL)
        assert next(tmp_path.glob("*/*")).parent.stat().st_mode & 0o777 == 0o700
    assert not list(tmp_path.iterdir())
