"""Small measures that more than one lab stores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata, spearmanr

from proofbox.retail.rebuild_labs.lines import Bools, Floats
from proofbox.retail.rebuild_labs.rows import RebuiltDataset, Rows

AMOUNT_TOLERANCE = 1e-9  # invoices are totalled here by plain addition


def rate(flags: Bools) -> float | None:
    return int(flags.sum()) / len(flags) if len(flags) else None


def average(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def in_top_fifth(scores: Floats, rows: Rows) -> Bools:
    return np.concatenate([5 * rankdata(-scores[month]) <= month.sum() for month in rows.months])


def spearman_by_month(first: Floats, second: Floats, rows: Rows) -> list[float | None]:
    pairs = [(first[month], second[month]) for month in rows.months]
    return [float(spearmanr(a, b)[0]) if np.ptp(a) and np.ptp(b) else None for a, b in pairs]


def invoices_of(
    dataset: RebuiltDataset, customers: list[int], cutoff: np.datetime64
) -> dict[int, list[dict[str, Any]]]:
    """Totals by invoice and timestamp, up to the end of the label window."""
    lines = dataset.lines
    shown = np.isin(lines.customer, customers)
    shown &= lines.time < cutoff + np.timedelta64(dataset.horizon_days, "D")
    totals: dict[int, dict[object, dict[str, Any]]] = {customer: {} for customer in customers}
    numbers: dict[int, str] = {}
    bought = set()
    for line in np.flatnonzero(shown):
        customer, invoice = int(lines.customer[line]), int(lines.invoice[line])
        time, is_return = str(lines.time[line].item()), bool(lines.is_return[line])
        number = dataset.raw.invoice.names[invoice] if dataset.data["public"] else len(numbers) + 1
        heading = {"invoice": numbers.setdefault(invoice, str(number)), "time": time}
        empty = heading | {"is_return": is_return, "amount": 0.0, "lines": 0, "new_products": 0}
        total = totals[customer].setdefault((invoice, time, is_return), empty)
        total["amount"] += float(lines.amount[line])
        total["lines"] += 1
        product = lines.stock_code[line]
        if not is_return and product >= 0 and (customer, product) not in bought:
            bought.add((customer, product))
            total["new_products"] += 1
    return {customer: list(theirs.values()) for customer, theirs in totals.items()}
