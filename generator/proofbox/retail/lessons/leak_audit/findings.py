"""What the audit's results say. The text and the tasks take every claim from here."""

from datetime import datetime
from typing import Any, NamedTuple

from proofbox.request import Results
from proofbox.retail.lessons.shop import shop_of
from proofbox.retail.orders.consent import objection as objection

PRICE = "first_product_price"
THRESHOLDS = {0.001: "0.1%", 0.01: "1%", 0.05: "5%", 0.2: "20%", 0.5: "50%"}
MEANINGS = {
    "country": "the country on their latest line",
    "is_domestic": "whether that is the shop’s most common country",
    "has_returned": "whether they have ever returned anything",
    "loyalty_tier": "bronze, then silver from the second order and gold from the fifth",
    PRICE: "the latest price of the product on their first line",
    "newsletter": "whether they take a newsletter, which nobody logs",
    "last_active_year": "the year of their latest line",
    "order_count": "their orders so far",
}


class Timeline(NamedTuple):
    """One sampled customer's training rows, and the latest change of each of their fields."""

    customer: str
    rows: list[datetime]
    latest: dict[str, datetime]


def findings(results: Results) -> dict[str, Any]:
    fields, sample = fields_of(results), results["sample"]
    measured = {
        name: field
        for name, field in fields.items()
        if field["in_model"] and not field["rebuilt"] and field["leak_rate"] is not None
    }
    leaked = sorted((field["leaked_rows"], name) for name, field in measured.items())
    timelines = [_timeline(results, each) for each in sample["customers"]]
    return {
        "shop": shop_of(results),
        "fields": fields,
        "has_price": PRICE in fields,
        "thresholds": THRESHOLDS,
        "meanings": {name: MEANINGS[name] for name in fields},
        "example": example_of(results),
        "measured": list(measured),
        "to_fix": [name for name, field in fields.items() if field["verdict"] == "FIX"],
        "worst": leaked[-1][1] if len(leaked) > 1 and leaked[-1][0] > leaked[-2][0] else None,
        "busy": "loyalty_tier" if "loyalty_tier" in fields else "has_returned",
        "left_out": [name for name in MEANINGS if name not in fields],
        "sample_leaks": any(at > each.rows[0] for each in timelines for at in each.latest.values()),
        "lab_rows": [
            (name, each["in_model"], each["rebuilt"], each["leaked_rows"], each["differing_rows"])
            for name, each in fields.items()
        ],
        "change_rows": [
            (name, key, time, float(value) if name == PRICE else value)
            for name in fields
            for key, time, value in sample["changes"].get(name, ())
        ],
    }


def fields_of(results: Results) -> dict[str, Results]:
    """In the lesson's order."""
    return {name: results["fields"][name] for name in MEANINGS if name in results["fields"]}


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
    keys, changes = (customer["id"], customer["product"]), results["sample"]["changes"]
    latest = {
        name: datetime.fromisoformat(time)
        for name in fields_of(results)
        for key, time, _ in changes.get(name, ())  # oldest first, so the latest stays
        if key in keys
    }
    return Timeline(customer["id"], list(map(datetime.fromisoformat, days)), latest)
