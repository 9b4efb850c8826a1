"""The few customers whose rows and history the box holds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.privacy import announce, customer_ids

from .lab_history import PRICE, TIERS, UNKNOWN, countries, first_products, training_rows

MOVERS, OTHERS = 4, 8


def sample(dataset: Dataset, changes: Mapping[str, pd.DataFrame]) -> dict[str, Any]:
    first_rows = training_rows(dataset).groupby("key")["date"].min()
    first_product = first_products(dataset.lines)
    for field, by_customer in ((PRICE, first_product), ("country", countries(dataset.lines))):
        if field in changes:
            first_rows = first_rows[by_customer[first_rows.index] != UNKNOWN]
    movers = _movers(first_rows, changes)
    rest = first_rows.index.difference(movers)
    others = rest[:: max(len(rest) // OTHERS, 1)][:OTHERS]
    customers = customer_ids(dataset, [*movers, *others])
    bought = first_product[list(customers)]
    products = {code: f"P{number}" for number, code in enumerate(bought.unique(), 1)}
    if PRICE not in changes:
        products = dict.fromkeys(products, "")
    values = _Values(dataset)
    announce(
        dataset,
        "leak audit",
        f"the times at which {len(customers)} customers ordered, first returned something or "
        "changed country, and the prices of their first products, naming no country or product",
    )
    return {
        "movers": len(movers),
        "customers": [
            {"id": shown, "first_row": f"{first_rows[code]:%Y-%m-%d}", "product": products[product]}
            for (code, shown), product in zip(customers.items(), bought, strict=True)
        ],
        "changes": {
            field: [
                [shown, str(time), values.shown(field, value)]
                for code, shown in (products if field == PRICE else customers).items()
                for time, value in _needed(dataset, log[log["key"] == code])
            ]
            for field, log in changes.items()
        },
    }


def _movers(first_rows: pd.Series, changes: Mapping[str, pd.DataFrame]) -> list[int]:
    """The first customers by id whose country changes after one of their rows."""
    if "country" not in changes:
        return []
    latest = changes["country"].groupby("key")["changed_at"].max()[first_rows.index]
    return list(first_rows.index[latest > first_rows][:MOVERS])


def _needed(dataset: Dataset, log: pd.DataFrame) -> list[tuple[pd.Timestamp, float]]:
    """The last change up to each training date, and the last of all. No answer needs the rest."""
    period = np.searchsorted(dataset.train.cutoffs, log["changed_at"].to_numpy())
    kept = log.groupby(period).tail(1)
    return list(zip(kept["changed_at"], kept["new_value"], strict=True))


class _Values:
    """Turns the history's numbers back into values. A private shop's countries get numbers."""

    def __init__(self, dataset: Dataset) -> None:
        self.names = (
            dataset.raw.country.names if dataset.raw.country and dataset.data["public"] else None
        )
        self.countries: dict[int, str] = {}

    def shown(self, field: str, value: float) -> object:
        match field:
            case "country" if self.names:
                return self.names[int(value)].as_py()
            case "country":
                return self.countries.setdefault(int(value), f"country {len(self.countries) + 1}")
            case "is_domestic" | "has_returned":
                return bool(value)
            case "loyalty_tier":
                return list(TIERS)[int(value)]
        return value if field == PRICE else int(value)
