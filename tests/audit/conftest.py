import json

import pytest

from proofbox.cli import audit as command

MINIMAL = """\
[rows]
file = "rows.csv"
key = "customer_id"
date = "cutoff"

[history.customer]
file = "history.csv"
key = "customer_id"
field = "field"
changed_at = "changed_at"

[[field]]
name = "country"
history = "customer"
"""
ROWS = "1,2024-02-01 2,2024-02-01 1,2024-03-01 2,2024-03-01"
EARLY = "1,country,2024-01-01"
LATE = f"{EARLY} 2,country,2024-02-15"


class Folder:
    """An audit whose `country` leaks in one row of four, until a test changes something."""

    def __init__(self, path):
        self.path = path
        self.toml = path / "audit.toml"
        self.toml.write_text(MINIMAL)
        self.rows(ROWS).history(LATE)

    def table(self, name, lines):
        """Spaces part the lines, and ~ stands for a space."""
        (self.path / name).write_text("\n".join(lines.split()).replace("~", " ") + "\n", "utf-8")
        return self

    def rows(self, lines):
        return self.table("rows.csv", f"customer_id,cutoff {lines}")

    def history(self, lines):
        return self.table("history.csv", f"customer_id,field,changed_at {lines}")

    def clean(self):
        return self.history(EARLY)

    def edit(self, old, new):
        assert old in self.toml.read_text()
        self.toml.write_text(self.toml.read_text().replace(old, new, 1))
        return self

    def top(self, text):
        return self.edit("[rows]", f"{text}\n[rows]")

    def in_history(self, text):
        return self.edit("[history.customer]", f"[history.customer]\n{text}")

    def add(self, text):
        """At the end of the file, which is under the last [[field]]."""
        self.toml.write_text(f"{self.toml.read_text()}{text}\n")
        return self

    def card(self):
        status = command.report(self.toml, self.path / "card.json", show_sql=False)
        card = json.loads((self.path / "card.json").read_text())
        assert status == any(field["verdict"] != "GO" for field in card["fields"].values())
        return card

    def field(self):
        return next(iter(self.card()["fields"].values()))

    def ruling(self):
        field = self.field()
        return field["verdict"], field["case"]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
