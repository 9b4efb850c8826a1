import pytest

from proofbox.tables import Column, Spelling, read_columns


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PROOFBOX_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def read_cells(tmp_path):
    """The values that a CSV column of these cells gives."""

    def read(kind, cells, blanks=False, **spelling):
        path = tmp_path / "cells.csv"
        path.write_text("n;cell\n" + "".join(f"1;{cell}\n" for cell in cells), "utf-8")
        columns = {"value": Column(("cell",), kind, blanks=blanks)}
        [table] = read_columns(path, columns, Spelling(**spelling))
        return table["value"].to_pylist()

    return read
