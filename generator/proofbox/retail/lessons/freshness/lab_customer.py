"""The customer that the freshness lesson follows."""

import sys
from typing import Any

import numpy as np

from proofbox.retail.labs import definitions, privacy
from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.invoices import invoice_totals
from proofbox.retail.labs.ranking import Bools
from proofbox.retail.labs.task import day

# The featured customer bought in the label window and fits the first of these that anyone fits:
# a purchase in the last so many days, and the fewest and most orders.
RULES = [(7, 4, 8), (30, 4, 8), (30, 2, 20), (None, 2, 20), (None, 0, None)]


def bought_lately(dataset: Dataset, hours: int) -> Bools:
    """Whether each test row's customer made a purchase in the last `hours` before its cutoff."""
    now, then = (
        dataset.history.total(definitions.purchase_lines, dataset.test.customer, moments)
        for moments in (dataset.test.cutoff, dataset.test.cutoff - np.timedelta64(hours, "h"))
    )
    return now > then


def featured_customer(dataset: Dataset) -> dict[str, Any]:
    cutoff = dataset.test.cutoffs[dataset.test.scored()[-1]]
    step, candidates = next(
        (step, dataset.test.customer[fits])
        for step, rule in enumerate(RULES)
        if (fits := _fits(dataset, cutoff, *rule)).any()
    )
    customer = int(candidates.min())
    [invoices] = invoice_totals(dataset, [customer], cutoff)
    rule = _in_words(dataset.raw.settings.horizon_days, *RULES[step])
    if step:
        print(f"Nobody fits the usual rule. Featuring a customer who {rule}.", file=sys.stderr)
    records = f"the time, amount and size of one customer's {len(invoices)} invoices"
    privacy.announce(dataset, "freshness", records)
    return {
        "id": privacy.customer_ids(dataset, [customer])[customer],
        "cutoff": day(cutoff),
        "rule": {"text": rule, "relaxed": step > 0, "candidates": len(candidates)},
        "invoices": invoices,
    }


def _fits(
    dataset: Dataset, cutoff: np.datetime64, days: int | None, fewest: int, most: int | None
) -> Bools:
    test = dataset.test
    orders = dataset.history.total(definitions.frequency_v1, test.customer, test.cutoff)
    fits: Bools = (test.cutoff == cutoff) & test.label & (orders >= fewest)
    if most is not None:
        fits &= orders <= most
    if days is not None:
        fits &= bought_lately(dataset, 24 * days)
    return fits


def _in_words(horizon: int, days: int | None, fewest: int, most: int | None) -> str:
    """Completes "a customer who ..."."""
    parts = [f"had {fewest} to {most} orders"] if most else []
    if days:
        parts.append(f"had bought in the {days} days before the cutoff")
    bought = f"bought in the {horizon} days from the cutoff"
    return f"{', '.join(parts)} and {bought}" if parts else bought
