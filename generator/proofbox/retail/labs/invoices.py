"""Per-invoice totals of the few customers that a box shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.privacy import invoice_ids


def invoice_totals(
    dataset: Dataset, customers: Sequence[int], cutoff: np.datetime64
) -> list[list[dict[str, Any]]]:
    """Each customer's invoices up to the end of the label window, by invoice and timestamp."""
    lines = dataset.lines[dataset.lines["customer"].isin(customers)]
    lines = lines[lines["time"] < cutoff + dataset.horizon]
    is_product = ~lines["is_return"] & (lines["stock_code"] >= 0)
    is_new = is_product & ~lines.duplicated(["customer", "stock_code", "is_return"])
    totals = (
        lines.assign(is_new=is_new)
        .groupby(["customer", "time", "invoice", "is_return"], sort=False, as_index=False)
        .agg(amount=("amount", "sum"), lines=("amount", "size"), new_products=("is_new", "sum"))
    )
    numbers = invoice_ids(dataset, totals["invoice"])
    invoices: dict[int, list[dict[str, Any]]] = {customer: [] for customer in customers}
    for total in totals.to_dict("records"):
        invoices[total["customer"]].append(
            {
                "invoice": numbers[total["invoice"]],
                "time": total["time"].isoformat(" "),
                "is_return": total["is_return"],
                "amount": round(total["amount"], 10) + 0.0,  # 15.3, not 15.299999999999999
                "lines": total["lines"],
                "new_products": total["new_products"],
            }
        )
    return list(invoices.values())
