import json

import duckdb
import pandas as pd
import pytest

from command_line import proofbox, snapshot
from proofbox.audit import queries
from proofbox.cli import audit as command
from proofbox.plumbing.errors import CheckError, InputError


def test_the_example_runs_in_an_empty_folder(tmp_path):
    said = proofbox("audit", "--example", "demo", "--json", "card.json", cwd=tmp_path, status=1)
    assert "Leaking: 6 of 12 rows (50.00%)" in said
    assert "not a loss of model score" in said
    fields = json.loads((tmp_path / "card.json").read_text())["fields"]
    assert {name: field["case"] for name, field in fields.items()} == {
        "region": "prescreened",
        "plan": "leaks",
        "seats": "rebuilt",
        "ticket_priority": "leaks",
        "industry": "untracked",
        "renewed_on": "gated",
        "owner": "excluded",
    }


def test_exit_statuses_and_that_the_audit_only_reads(folder):
    before = snapshot(folder.clean().path)
    proofbox("audit", folder.toml, cwd=folder.path.parent)
    assert snapshot(folder.path) == before
    proofbox("audit", folder.history("1,country,soon").toml, cwd=folder.path, status=2)


def test_the_example_overwrites_nothing(folder):
    before = snapshot(folder.path)
    with pytest.raises(InputError, match=r"audit\.toml is already there"):
        command.write_example(folder.path)
    assert snapshot(folder.path) == before


@pytest.mark.parametrize("name", ["audit.toml", "rows.csv", "f.json", "link.json", "."])
def test_the_json_never_replaces_an_input(folder, name):
    (folder.path / "f.json").write_text('["country"]')
    (folder.path / "link.json").symlink_to("history.csv")
    before = snapshot(folder.top('features = "f.json"').path)
    with pytest.raises(InputError, match="--json"):
        command.report(folder.toml, folder.path / name, show_sql=False)
    assert snapshot(folder.path) == before


def test_the_shown_sql_runs_elsewhere_and_keeps_names_as_data(folder, capsys):
    name = "x'); DROP TABLE training_rows; --"
    folder.history(f"2,{name.replace(' ', '~')},2024-02-15").edit('"country"', f'"{name}"')
    folder.edit("[history.customer]", '[history."a\\n; b"]').edit('history = "customer"', "")
    assert command.report(folder.toml, None, show_sql=True) == 1
    sql = capsys.readouterr().out.split("4 training rows")[0]
    with duckdb.connect() as warehouse:
        warehouse.execute(
            "CREATE TABLE training_rows AS SELECT '2' AS key, DATE '2024-01-01' AS date"
        )
        warehouse.execute(
            "CREATE TABLE history_1 AS "
            "SELECT '2' AS key, ? AS field, DATE '2024-02-15' AS changed_at",
            [name],
        )
        assert warehouse.execute(sql).fetchall() == [(1, 1, 1)]


def test_a_table_spread_over_formats_folders_and_sheets(folder, monkeypatch):
    monkeypatch.setenv("PROOFBOX_CACHE", str(folder.path / "cache"))
    expected = folder.card()
    rows, history = (pd.read_csv(folder.path / name) for name in ("rows.csv", "history.csv"))
    (folder.path / "parts").mkdir()
    rows[:1].astype({"customer_id": float}).to_parquet(folder.path / "parts/a.parquet")
    rows[1:].to_csv(folder.path / "parts/b.csv", sep=";")
    with pd.ExcelWriter(folder.path / "book.xlsx") as book:
        for name, part in {"One": history[:1], "Rows": rows, "Two": history[1:]}.items():
            part.to_excel(book, sheet_name=name)
    folder.edit('"rows.csv"', '"parts"').edit(
        '"history.csv"', '"book.xlsx"\nsheet = ["One", "Two"]'
    )
    assert folder.card() == expected


def test_more_fields_than_one_walk_of_the_self_check_holds(folder):
    folder.history(" ".join(f"{n % 2 + 1},f{n},2024-0{n % 3 + 2}-02" for n in range(70)))
    fields = folder.add("".join(f'[[field]]\nname = "f{n}"\n' for n in range(70))).card()["fields"]
    assert [fields[f"f{n}"]["leaked_rows"] for n in range(70)] == [
        min(n % 3 + 1, 2) for n in range(70)
    ]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("latest.changed_at > r.date", "latest.changed_at >= r.date", "rows that leak"),
        ("max(changed_at)", "min(changed_at)", "rows that leak"),
        ("JOIN latest USING (key)", "JOIN latest ON r.key = latest.key AND r.key = '2'", "joined"),
    ],
)
def test_the_self_check_catches_a_wrong_query(folder, monkeypatch, old, new, complaint):
    folder.history("1,country,2024-01-01 2,country,2024-01-01 2,country,2024-03-01")
    leaks = queries.leaks
    monkeypatch.setattr(queries, "leaks", lambda *arguments: leaks(*arguments).replace(old, new))
    with pytest.raises(CheckError, match=complaint):
        folder.card()


def test_the_self_check_catches_a_join_that_adds_rows(folder, monkeypatch):
    folder.table("map.csv", "id,key 1,1 1,3 2,2")
    folder.add('[identity]\nfile = "map.csv"\nid = "id"\nkey = "key"')
    resolve = queries.resolved_rows
    monkeypatch.setattr(queries, "resolved_rows", lambda pick: resolve(pick).replace("= 1", "> 0"))
    with pytest.raises(CheckError, match="6 rows with a key, and 4"):
        folder.card()
