"""What the versioning box must print, rebuilt from the sampled customers' invoices."""

import hashlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score

from proofbox.figures import Line, Unrounded
from proofbox.request import Results

Floats = NDArray[np.float64]
# The box keeps money and scores to six decimals or more, so a sum's last bit cannot move its bin.
DECIMALS = 6


def expect(results: Results, change: str, versioned: bool) -> Iterator[Line | Unrounded]:
    customers, stored = results["sample"]["customers"], results["changes"][change]
    both = np.array([_values(each, results["sample"]["cutoff"], change) for each in customers])
    values = {"v1": both[:, 0], "v2": both[:, 1]}
    scores = {
        version: np.array([each["scores"][served] for each in customers])
        for version, served in (("v1", "v1"), ("v2", change))
    }
    names = [f"{change}_{version}" if versioned else change for version in values]
    codes = [stored["definitions"][version]["text"].encode() for version in values]

    yield Line("Trained on", feature=change)
    yield from _match_lines("Name", *names)
    yield from _match_lines("Fingerprint", *(hashlib.sha256(c).hexdigest()[:12] for c in codes))
    yield from _drift_lines(values, stored)
    yield from _precision_lines(scores, np.array([each["label"] for each in customers]))

    changed = np.flatnonzero(values["v1"] != values["v2"])
    yield Line("Customers whose", feature=change, count=len(changed))
    for row in changed:
        value_figures = {version: values[version][row] for version in values}
        score_figures = {f"score served {version}": scores[version][row] for version in scores}
        yield Line(customers[row]["id"], **value_figures, **score_figures)
    yield Unrounded("column('id')", [each["id"] for each in customers])
    for version in values:
        yield Unrounded(f"values({version!r})", values[version])
        yield Unrounded(f"scores({version!r})", scores[version], tolerance=10.0**-DECIMALS)


def _values(customer: Results, cutoff: str, change: str) -> Floats:
    """The feature under v1 and v2."""
    past = [invoice for invoice in customer["invoices"] if invoice["time"] < cutoff]
    bought = ~np.array([invoice["is_return"] for invoice in past])
    if change == "money":
        amounts = np.array([invoice["amount"] for invoice in past])
        return np.round([amounts.sum(), amounts[bought].sum()], DECIMALS)
    numbers = np.array([invoice["invoice"] for invoice in past])
    days = np.array([invoice["time"] for invoice in past], "datetime64[us]").astype("datetime64[D]")
    return np.array([np.unique(numbers[bought]).size, np.unique(days[bought]).size], float)


def _match_lines(guard: str, trained: str, served: str) -> Iterator[Line]:
    yield Line(f"{guard} check", verdict="passes" if trained == served else "FAILS")
    yield Line("trained on", column=trained)
    yield Line("served", column=served)


def _drift_lines(values: dict[str, Floats], stored: Results) -> Iterator[Line | Unrounded]:
    alarm = max(stored["valid_psi"])
    drift = {version: _psi(column, stored["bins"]) for version, column in values.items()}
    yield Line("Drift check", alarm=alarm)
    for version, psi in drift.items():
        yield Line(f"served {version}", PSI=psi, verdict="FIRES" if psi > alarm else "quiet")
        yield Unrounded(f"psi(values({version!r}), *TRAINING[CHANGE][:2])", psi)
    yield Line("PSI on", rows=len(values["v1"]))
    if drift["v1"] > alarm:
        yield Line("That is why even unchanged v1 trips it")


def _psi(column: Floats, bins: Results) -> float:
    edges, trained = np.round(bins["edges"], DECIMALS), np.array(bins["shares"])
    counts = np.bincount(np.digitize(column, edges, right=True), minlength=len(trained))
    served = np.clip(counts / len(column), 0.0001, None)
    return float((served - trained) @ np.log(served / trained))


def _precision_lines(scores: dict[str, Floats], labels: Floats) -> Iterator[Line | Unrounded]:
    yield Line("Average precision", buyers=labels.sum(), customers=len(labels))
    for version, column in scores.items():
        ap = average_precision_score(labels, column)
        yield Line(f"served {version}", AP=ap)
        yield Unrounded(f"average_precision(scores({version!r}), column('bought'))", ap)
