"""Histories with one whole row for each version of a record."""

import random
from datetime import date, timedelta
from itertools import pairwise

import duckdb
import pytest

from proofbox.plumbing.errors import InputError
from proofbox.tables import database

FIELDS = ("country", "tier", "fixed")


@pytest.fixture
def versions(folder):
    folder.edit('field = "field"\nchanged_at = "changed_at"', 'valid_from = "since"')
    return lambda lines: folder.table(
        "history.csv", f"customer_id,since,Country,tier,fixed {lines}"
    )


def replay(records, field, when):
    """Whether a row leaks, really differs, and is unknown. A record is its versions, in order."""
    leaks = differs = early = False
    for record in records:
        early |= not record or record[0]["since"] > when
        leaks |= any(b["since"] > when and a[field] != b[field] for a, b in pairwise(record))
        if record:
            then = [record[0], *(version for version in record if version["since"] <= when)][-1]
            differs |= then[field] != record[-1][field]
    return leaks, differs, early and not leaks


@pytest.mark.parametrize("seed", range(12))
def test_the_audit_agrees_with_a_replay(folder, versions, seed):
    pick = random.Random(seed)
    days = [date(2024, 1, 1) + timedelta(number) for number in range(12)]
    lines = [
        {
            "key": pick.randrange(12),
            "since": pick.choice(days),
            "country": pick.choice(["a", "b", ""]),
            "tier": pick.choice("aaaab"),
            "fixed": "x",
        }
        for _ in range(50)
    ]
    rows = [(pick.randrange(14), pick.choice(days)) for _ in range(60)]
    versions(" ".join(",".join(map(str, line.values())) for line in lines))
    folder.rows(" ".join(f"{key},{day}" for key, day in rows))
    links = [(key, key) for key in range(14)]
    if seed % 2:
        links = [(pick.randrange(14), pick.randrange(14)) for _ in range(25)]
        folder.table("bridge.csv", "a,b " + " ".join(f"{a},{b}" for a, b in links))
        folder.in_history('bridge = { file = "bridge.csv", parent = "a", child = "b" }')
    lines.sort(key=lambda line: line["since"])
    records = {key: [line for line in lines if line["key"] == key] for key in range(14)}

    fields = folder.add('[[field]]\nname = "tier"\n[[field]]\nname = "fixed"').card()["fields"]
    for name in FIELDS:
        outcomes = [
            replay([records[child] for parent, child in links if parent == key], name, when)
            for key, when in rows
        ]
        leaked, differing, unknown = map(sum, zip(*outcomes, strict=True))
        found = [fields[name][key] for key in ("leaked_rows", "differing_rows", "unknown_rows")]
        assert found == [leaked, differing, unknown]
        assert fields[name]["verdict"] == ("FIX" if leaked else "INVESTIGATE" if unknown else "GO")


START = "1,1900-01-01,FR,a,x 2,2024-01-01,FR,a,x"


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        (f"{START} 2,2024-06-01,FR,b,x", ("GO", "prescreened")),
        (f"{START} 3,2024-01-01,FR,a,x 3,2024-06-01,DE,a,x", ("GO", "below_threshold")),
        (f"{START} 2,2024-06-01,,a,x", ("FIX", "leaks")),
        (f"{START} 2,2024-01-01,FR,b,x 2,2024-06-01,FR,b,x", ("GO", "prescreened")),
        (f"2,2024-01-01,DE,a,x {START} 2,2024-06-01,FR,a,x", ("INVESTIGATE", "in_doubt")),
        ("1,2024-01-01,FR,a,x 2,2024-02-15,FR,a,x", ("INVESTIGATE", "no_version")),
        ("1,2024-01-01,FR,a,x", ("INVESTIGATE", "no_version")),
        ("1,2024-01-01,,a,x 2,2024-01-01,,a,x", ("INVESTIGATE", "untracked")),
        ("C1,2024-01-01,FR,a,x", ("INVESTIGATE", "no_match")),
        ("", ("INVESTIGATE", "no_match")),
    ],
)
def test_verdicts(versions, lines, ruling):
    assert versions(lines).ruling() == ruling


def test_a_field_of_several_columns_differs_if_any_of_them_does(versions):
    there_and_back = "1,2024-04-01,DE,b,x 1,2024-05-01,FR,a,x"
    folder = versions(f"{START} {there_and_back} 2,2024-02-15,DE,b,x")
    field = folder.add('history_name = ["country", "tier"]').field()
    assert (field["leaked_rows"], field["differing_rows"]) == (3, 1)


def test_the_columns_are_what_is_tracked(versions):
    folder = versions(START).edit('"country"', '"contry"').top('features = ["contry", "tier"]')
    fields = folder.card()["fields"]
    assert "has 'Country'" in fields["contry"]["reason"]
    assert (fields["contry"]["case"], fields["tier"]["case"]) == ("untracked", "unaudited")


def test_every_file_of_versions_needs_the_column(versions):
    folder = versions(START).table("more.csv", "customer_id,since 1,2024-06-01")
    with pytest.raises(InputError, match=r"more\.csv has no column 'Country'"):
        folder.edit('"history.csv"', '["history.csv", "more.csv"]').card()


def test_a_history_has_one_shape(folder):
    with pytest.raises(InputError, match="both `valid_from` and `field`"):
        folder.in_history('valid_from = "since"').card()


@pytest.mark.slow
def test_many_wide_versions_with_ties_are_audited_in_little_memory(folder, versions, monkeypatch):
    """Each of 100,000 records has four versions. Only record 1 changes, twice on one day."""
    monkeypatch.setattr(database, "MEGABYTES_PER_THREAD", 150)
    names = ["country", *(f"field_{number}" for number in range(19))]
    values = ", ".join(f"(i = 100001)::INT AS {name}" for name in names)
    duckdb.execute(f"""
        COPY (SELECT i % 100000 AS customer_id, {values},
                     DATE '2024-01-01' + [0, 1, 1, 200][i // 100000 + 1] AS since
              FROM range(400000) AS t(i)) TO '{folder.path}/history.parquet'""")
    folder.edit("history.csv", "history.parquet")
    fields = folder.add("".join(f'[[field]]\nname = "{n}"\n' for n in names[1:])).card()["fields"]
    assert {field["reason"][:20] for field in fields.values()} == {"2 of 4 rows may leak"}
