"""What the versioning results say. The text and the tasks take every claim from here."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from proofbox.request import Results
from proofbox.wording import verdict

DECIMALS = 6
# In the lab's scenarios: a changes nothing, b retrains, c and e serve v2 to the old model.
SCENARIOS = {
    "a": "No change",
    "b": "Retrained",
    "c": "Skew",
    "d": "Part backfill",
    "e": "Skew, name kept",
}


def findings(results: Results) -> dict[str, Any]:
    customers = results["sample"]["customers"]
    digits = _digits_that_keep_the_order(s for each in customers for s in each["scores"].values())
    steps = {each["frequency"]["v2"] - each["frequency"]["v1"] for each in customers} - {0}
    directions = {"up" if step > 0 else "down" for step in steps} or {"none"}
    return {
        "changes": [_change(results, name) for name in results["changes"]],
        "scenarios": SCENARIOS,
        "customer_rows": [_customer_row(each, digits) for each in customers],
        "frequency_moves": directions.pop() if len(directions) == 1 else "both",
    }


def headlines(results: Results) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, arm in results["arms"].items():
        found[f"{name}, mean AP"] = round(arm["mean_ap"], 4)
        found[f"{name} against a"] = verdict(arm["change"])
    found |= {name: verdict(change) for name, change in results["contrasts"].items()}
    for name, change in results["changes"].items():
        found[f"{name}, alarm level"] = round(change["alarm"], 4)
        for scenario, guards in change["guards"].items():
            found[f"{name}/{scenario}, drift alarm"] = f"fires in {guards['months_fired']} months"
    return found


def _change(results: Results, name: str) -> dict[str, Any]:
    arms, stored, backfills = results["arms"], results["changes"][name], results["backfills"]
    mixing = {k: results["contrasts"][f"{name}/d_{k} - {name}/drop_{k}"] for k in backfills}
    correlations = [value for value in stored["rank_correlation"] if value is not None]
    rates = stored["changed_buy_rate"], stored["other_buy_rate"]
    return {
        **stored,
        "name": name,
        "touches_likelier_buyers": None not in rates and rates[0] > rates[1],
        "retrained": arms[f"{name}/b"],
        "skewed": arms[f"{name}/c"],
        "lowest_correlation": min(correlations, default=None),
        "rows_in": {arm: fmean(arms[f"{name}/{arm}"]["top_fifth"]["rows_in"]) for arm in "bc"},
        "mixing_wins": [k for k in backfills if mixing[k]["low"] > 0],
        "dropping_wins": [k for k in backfills if mixing[k]["high"] < 0],
        "undecided": [k for k in backfills if not mixing[k]["measurable"]],
        "switch": stored["month_on_month"]["backfills"][str(results["guarded_backfill"])],
    }


def _customer_row(customer: Results, digits: int) -> tuple[object, ...]:
    money = (round(value, DECIMALS) + 0.0 for value in customer["money"].values())
    scores = (round(customer["scores"][served], digits) for served in ("v1", "money", "frequency"))
    return (customer["id"], customer["label"], *money, *customer["frequency"].values(), *scores)


def _digits_that_keep_the_order(scores: Iterable[float]) -> int:
    """Short scores are easier to read, but rounding must make no tie, or AP would change."""
    distinct, digits = set(scores), DECIMALS
    while len({round(score, digits) for score in distinct}) < len(distinct):
        digits += 1
    return digits
