"""Runs the leak audit on the shop, for a model that is supposed to read today's customer table."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from proofbox.audit.plan import Field, History, Input, Plan
from proofbox.audit.report import as_json
from proofbox.audit.scorecard import audit
from proofbox.request import Request, Results
from proofbox.retail.labs import LIBRARIES as LIBRARIES
from proofbox.retail.labs.dataset import Dataset, load_dataset

from . import lab_history
from .lab_history import PRICE
from .lab_sample import sample

UNTRACKED, UNUSED, REBUILT = "newsletter", "last_active_year", "order_count"
FIELDS = (
    "country",
    "is_domestic",
    "has_returned",
    "loyalty_tier",
    PRICE,
    UNTRACKED,
    UNUSED,
    REBUILT,
)
FIGURES = ("verdict", "rows", "leaked_rows", "leak_rate", "differing_rows")


def run(request: Request) -> Results:
    dataset = load_dataset(request)
    found = lab_history.changes_by_field(dataset)
    shown = lab_history.changes_by_field(dataset.shown) if dataset.made_up else found
    names = [name for name in FIELDS if name in found or name == UNTRACKED]
    changes = {name: found[name] for name in names if name in found}
    with tempfile.TemporaryDirectory() as folder:
        card = as_json(audit(_plan(Path(folder), dataset, names, changes)))
    return {
        "data": dataset.data,
        "task": dataset.task(),
        "threshold": card["threshold"],
        "fields": {
            name: {
                "in_model": name != UNUSED,
                "rebuilt": name == REBUILT,
                "changed_keys": _changed_keys(changes[name]) if name in changes else None,
                **{figure: field[figure] for figure in FIGURES},
            }
            for name, field in card["fields"].items()
        },
        "sample": sample(dataset.shown, {name: shown[name] for name in changes}),
    }


def _plan(
    folder: Path, dataset: Dataset, names: list[str], changes: Mapping[str, pd.DataFrame]
) -> Plan:
    def saved(name: str, table: pd.DataFrame) -> Input:
        table.to_parquet(folder / f"{name}.parquet", index=False)
        return Input((folder / f"{name}.parquet",), {column: column for column in table.columns})

    logs = {name: log.assign(field=name) for name, log in changes.items()}
    histories = {}
    if PRICE in logs:
        products = lab_history.first_products(dataset.lines)
        bridge = products.rename_axis("parent").reset_index(name="child")
        histories["product"] = History(saved("product", logs.pop(PRICE)), saved("bridge", bridge))
    histories["customer"] = History(saved("customer", pd.concat(logs.values())))
    return Plan(
        rows=saved("rows", lab_history.training_rows(dataset)),
        histories=histories,
        fields=tuple(Field(name, rebuilt_as_of=name == REBUILT) for name in names),
        features=tuple(name for name in names if name != UNUSED),
    )


def _changed_keys(log: pd.DataFrame) -> int:
    return log["key"][log["old_value"].notna()].nunique()
