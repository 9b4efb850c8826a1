"""What the audit's results say. The text and the tasks take every claim from here."""

from datetime import datetime
from typing import Any, NamedTuple

from proofbox.request import Results

THRESHOLDS = {0.001: "0.1%", 0.01: "1%", 0.05: "5%", 0.2: "20%", 0.5: "50%"}
MEANINGS = {
    "country": "the country on the customer’s latest line",
    "is_domestic": "whether that is the shop’s most common country",
    "has_returned": "whether they have ever returned anything",
    "loyalty_tier": "bronze, then silver from the second order and gold from the fifth",
    "first_product_price": "the latest price of the product on their first line",
    "newsletter": "whether they take a newsletter, supposing that nobody logs this",
    "last_active_year": "the year of their latest line, which the model does not use",
    "order_count": "their orders so far, which training rebuilds as of each row’s date",
}


class Timeline(NamedTuple):
    """One sampled customer's training rows, and the latest change of each of their fields."""

    customer: str
    rows: list[datetime]
    latest: dict[str, datetime]


def findings(results: Results) -> dict[str, Any]:
    fields, sample = results["fields"], results["sample"]
    measured = {
        name: field
        for name, field in fields.items()
        if field["in_model"] and not field["rebuilt"] and field["leak_rate"] is not None
    }
    return {
        "thresholds": THRESHOLDS,
        "meanings": {name: MEANINGS[name] for name in fields},
        "example": example_of(results),
        "measured": list(measured),
        "to_fix": [name for name, field in fields.items() if field["verdict"] == "FIX"],
        "worst": max(measured, key=lambda name: measured[name]["leaked_rows"]),
        "lab_rows": [
            (name, each["in_model"], each["rebuilt"], each["leaked_rows"], each["differing_rows"])
            for name, each in fields.items()
        ],
        "customer_rows": [tuple(each.values()) for each in sample["customers"]],
        "change_rows": [(name, *row) for name, log in sample["changes"].items() for row in log],
    }


def headlines(results: Results) -> dict[str, object]:
    return {
        f"{name}, {figure.replace('_', ' ')}": field[figure]
        for name, field in results["fields"].items()
        for figure in ("verdict", "leaked_rows", "differing_rows")
    }


def example_of(results: Results) -> Timeline:
    """The customer with most to show: fields whose latest change falls between two of the rows."""

    def merit(each: Timeline) -> list[bool]:
        return [each.rows[0] < latest <= each.rows[-1] for latest in each.latest.values()]

    return max((_timeline(results, each) for each in results["sample"]["customers"]), key=merit)


def _timeline(results: Results, customer: Results) -> Timeline:
    days = [day for day in results["task"]["train"]["cutoffs"] if day >= customer["first_row"]]
    keys = (customer["id"], customer["product"])
    latest = {
        name: max(datetime.fromisoformat(time) for key, time, _ in log if key in keys)
        for name, log in results["sample"]["changes"].items()
    }
    return Timeline(customer["id"], list(map(datetime.fromisoformat, days)), latest)
