"""What the versioning results say. The text and the tasks take every claim from here."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import fmean
from typing import Any

from proofbox.request import Results
from proofbox.retail.lessons.shop import shop_of
from proofbox.retail.orders.consent import objection as objection
from proofbox.wording import verdict

FORMATS = {"money": "z,.2f", "frequency": ",.0f"}
NOISE = 9  # the decimals past which a sum of money holds only the error of adding floats
# In the lab's scenarios: a changes nothing, b retrains, c and e serve v2 to the old model.
SCENARIOS = {
    "a": "No change",
    "b": "Retrained",
    "c": "Skew",
    "d": "Part backfill",
    "e": "Skew, name kept",
}


def findings(results: Results) -> dict[str, Any]:
    changes, sample, test = results["changes"], results["sample"], results["task"]["test"]
    counts = [each["frequency"] for each in sample["customers"] if "frequency" in changes]
    names = changes_in(results)
    month = test["cutoffs"].index(sample["cutoff"])
    return {
        "shop": shop_of(results),
        "changes": [_change(results, name) for name in names],
        "usual": "frequency" if "frequency" in changes else "money",
        "formats": {name: FORMATS[name] for name in names},
        "scenarios": SCENARIOS,
        "month": month,
        "lab_rows": test["rows_by_month"][month],
        "drifts_with_age": all(map(_drifts_further_each_month, changes.values())),
        "frequency_steps": [count["v2"] - count["v1"] for count in counts],
        "five": _five(sample["customers"]),
        "most_moved": max(sample["customers"], key=_moved_by_money),
    }


def changes_in(results: Results) -> list[str]:
    return [name for name in FORMATS if name in results["changes"]]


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
        "edges": list(map(_clean, stored["bins"]["edges"])),
        "customer_rows": _customer_rows(results["sample"]["customers"], name),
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


def _drifts_further_each_month(change: Results) -> bool:
    """With no change of rule. Noise would go up and down."""
    return all(a < b for a, b in pairwise(change["valid_psi"] + change["guards"]["a"]["psi"]))


def _five(customers: list[Results]) -> list[str]:
    """Ids for working out AP by hand: with a buyer, and with no tie to leave the order in doubt."""
    ordered = sorted(customers, key=lambda each: each["label"])
    untied = {each["scores"]["v1"]: each for each in ordered}.values()
    buyers, others = ([each["id"] for each in untied if each["label"] == label] for label in (1, 0))
    return buyers[-2:] + others[-3:]


def _moved_by_money(customer: Results) -> float:
    return float(abs(customer["scores"]["money"] - customer["scores"]["v1"]))


def _customer_rows(customers: list[Results], change: str) -> list[tuple[object, ...]]:
    digits = _harmless_digits([*each["scores"].values() for each in customers])
    shown = _clean if change == "money" else int
    return [
        (
            each["id"],
            each["label"],
            *(shown(each[change][version]) for version in ("v1", "v2")),
            *(round(float(each["scores"][served]), digits) for served in ("v1", change)),
        )
        for each in customers
    ]


def _clean(value: float) -> float:
    return round(value, NOISE) + 0.0  # adding 0.0 drops the sign of -0.0


def _harmless_digits(scores: Iterable[float]) -> int:
    """Short scores are easier to read. But a new tie would change AP, and the box rounds them
    again, to three decimals, which must come out as if it had the whole score."""
    exact = set(scores)

    def is_harmless(digits: int) -> bool:
        makes_no_tie = len({round(score, digits) for score in exact}) == len(exact)
        return makes_no_tie and all(round(round(s, digits), 3) == round(s, 3) for s in exact)

    digits = 6
    while not is_harmless(digits):
        digits += 1
    return digits
