"""All that one run of the versioning box rests on, gathered from the stored results."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.request import Results


@dataclass(frozen=True)
class Scene:
    """Each pair, and each table's two columns, are for v1 and v2."""

    change: str
    kind: str
    date: str
    ids: list[str]
    bought: NDArray[np.int64]
    values: NDArray[np.float64]
    scores: NDArray[np.float64]
    codes: list[str]
    edges: list[float]
    shares: list[float]
    alarm: float
    lab_rows: int
    lab_psi: list[float]
    drifts_with_age: bool
    seeds: int
    lab_ap: list[float]
    verdict: str

    def customers(self) -> list[list[Any]]:
        """This and the next two are laid out as the box's records."""
        rows = zip(self.ids, self.bought, self.values.tolist(), self.scores.tolist(), strict=True)
        return [[who, int(bought), *values, *scores] for who, bought, values, scores in rows]

    def feature(self) -> list[object]:
        return [*self.codes, self.edges, self.shares]

    def lab(self) -> list[object]:
        return [self.alarm, *self.lab_psi, *self.lab_ap, self.verdict]


def scene_of(results: Results, change: str) -> Scene:
    sample, stored, test = results["sample"], results["changes"][change], results["task"]["test"]
    customers, month = sample["customers"], test["cutoffs"].index(sample["cutoff"])
    arms = [results["arms"]["a"], results["arms"][f"{change}/c"]]
    side = np.sign(arms[1]["change"]["low"]) + np.sign(arms[1]["change"]["high"])
    unchanged = [
        each["valid_psi"] + each["guards"]["a"]["psi"] for each in results["changes"].values()
    ]
    return Scene(
        change=change,
        kind="made-up" if results["data"].get("made_up") else "real",
        date=sample["cutoff"],
        ids=[each["id"] for each in customers],
        bought=np.array([each["label"] for each in customers]),
        values=np.array([_values(each, sample["cutoff"], change) for each in customers]),
        scores=np.array([[each["scores"]["v1"], each["scores"][change]] for each in customers]),
        codes=[stored["definitions"][version]["text"] for version in ("v1", "v2")],
        edges=stored["bins"]["edges"],
        shares=stored["bins"]["shares"],
        alarm=max(stored["valid_psi"]),
        lab_rows=test["rows_by_month"][month],
        lab_psi=[stored["guards"][scenario]["psi"][month] for scenario in "ac"],
        drifts_with_age=bool((np.diff(unchanged) > 0).all()),
        seeds=len(arms[0]["ap"]),
        lab_ap=[float(np.mean(arm["ap"])) for arm in arms],
        verdict={-2: "measurably worse", 2: "measurably better"}.get(
            side, "not measurably different"
        ),
    )


def _values(customer: Results, cutoff: str, change: str) -> list[float]:
    """The feature under v1 and v2. Money is added in decimal, so that it is exact."""
    past = [invoice for invoice in customer["invoices"] if invoice["time"] < cutoff]
    orders = [invoice for invoice in past if not invoice["is_return"]]
    if change == "money":
        return [
            float(sum(Decimal(str(each["amount"])) for each in some)) for some in (past, orders)
        ]
    return [len({each["invoice"] for each in orders}), len({each["time"][:10] for each in orders})]
