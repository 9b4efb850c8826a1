"""What the freshness results say. The text, the tasks and the charts take every claim from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from proofbox.request import Results
from proofbox.retail.lessons.shop import shop_of
from proofbox.retail.orders.consent import objection as objection
from proofbox.wording import counted, verdict

USUAL_LAG = "7d"
ARMS = ("stale", "matched", "aged")
FORMATS = {
    "recency": ",.1f",
    "frequency": ",.0f",
    "money": "z,.2f",
    "return share": ".4f",
    "tenure": ",.3f",
    "products": ",.0f",
}


@dataclass(frozen=True)
class Lag:
    name: str
    hours: int
    rows: Mapping[str, Any]  # what it hides, over all test rows
    arms: Mapping[str, Mapping[str, Any]]
    hidden: list[Results]  # the featured customer's invoices inside it
    customer_seen: bool

    def __str__(self) -> str:
        if self.name.endswith("h"):
            return counted(self.hours, "hour")
        return counted(self.hours // 24, "day")

    def change(self, arm: str = "stale") -> Mapping[str, Any]:
        change: Mapping[str, Any] = self.arms[arm]["change"]
        return change


def lags_of(results: Results) -> list[Lag]:
    """Every lag, from the fresh rows on."""
    cutoff = datetime.fromisoformat(results["customer"]["cutoff"])
    ages = [
        (cutoff - datetime.fromisoformat(invoice["time"]), invoice)
        for invoice in results["customer"]["invoices"]
    ]

    def lag(rows: Mapping[str, Any]) -> Lag:
        name, length = rows["name"], timedelta(hours=rows["hours"])
        arms = {arm: results["arms"][arm][name] for arm in ARMS if name in results["arms"][arm]}
        hidden = [invoice for age, invoice in ages if timedelta(0) < age <= length]
        return Lag(name, rows["hours"], rows, arms, hidden, any(age > length for age, _ in ages))

    return [lag(rows) for rows in results["lags"]]


def findings(results: Results) -> dict[str, Any]:
    fresh, *lags = every = lags_of(results)
    hiding = [lag for lag in lags if not all(invoice["is_return"] for invoice in lag.hidden)]
    matched = [lag for lag in lags if "matched" in lag.arms]
    named = {lag.name: lag for lag in lags}
    return {
        "shop": shop_of(results),
        "features": [name.replace("_", " ") for name in results["task"]["features"]],
        "formats": FORMATS,
        "fresh": fresh.arms["stale"],
        "lags": lags,
        "hours": {lag.name: lag.hours for lag in every},
        "usual": named.get(USUAL_LAG) or (hiding or lags)[0],
        "focus": matched[-1] if matched else lags[0],
        "first_hiding": next(iter(hiding), None),
        "last_quiet": next((lag for lag in reversed(lags) if not lag.hidden), None),
        "unclear": [lag for lag in lags if not lag.change()["measurable"]],
        "costly": [lag for lag in lags if lag.change()["high"] < 0],
        "helpful": [lag for lag in lags if lag.change()["low"] > 0],
        "unanimous": [lag for lag in lags if _agree_in_vain(lag)],
        "misleading": _most_misleading_seed(lags),
        "invoice_rows": [_invoice_row(invoice) for invoice in results["customer"]["invoices"]],
        "score_rows": [
            (lag.name, arm, round(float(lag.arms[arm]["mean_ap"]), 4), verdict(lag.change(arm)))
            for arm in ("stale", "aged")
            for lag in every
        ],
    }


def headlines(results: Results) -> dict[str, object]:
    found: dict[str, object] = {"featured customer": results["customer"]["id"]}
    for arm, by_lag in results["arms"].items():
        for lag, scores in by_lag.items():
            found[f"{arm} {lag}, mean AP"] = round(scores["mean_ap"], 4)
            found[f"{arm} {lag} against fresh"] = verdict(scores["change"])
    return found


def _agree_in_vain(lag: Lag) -> bool:
    """Seeds that give different models all moved the same way, and the interval holds zero."""
    by_seed, change = lag.arms["stale"]["ap"], lag.change()
    same_way = len(by_seed) in (change["seeds_lower"], change["seeds_higher"])
    return len(set(by_seed)) > 1 and same_way and not change["measurable"]


def _most_misleading_seed(lags: list[Lag]) -> dict[str, Any] | None:
    """Where seed 0 alone shows the largest change that all seeds together do not."""
    cases: list[dict[str, Any]] = [
        {"arm": arm, "lag": lag, "alone": scores["seed0_change"], "all": scores["change"]}
        for lag in lags
        for arm, scores in lag.arms.items()
        if scores["seed0_change"]["measurable"] and not scores["change"]["measurable"]
    ]
    return max(cases, key=lambda case: abs(case["alone"]["mean"]), default=None)


def _invoice_row(invoice: Mapping[str, Any]) -> tuple[object, ...]:
    kind = "return" if invoice["is_return"] else "order"
    totals = float(invoice["amount"]), invoice["lines"], invoice["new_products"]
    return (invoice["invoice"], invoice["time"], kind, *totals)
