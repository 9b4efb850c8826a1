"""What the leak audit's box must print, rebuilt from the sampled customers' history."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from proofbox.figures import Line, Unrounded
from proofbox.request import Results


class Row(NamedTuple):
    leaks: bool
    then: Any
    now: Any


def expect(results: Results, field: str, threshold: float) -> Iterator[Line | Unrounded]:
    stored, sample = results["fields"][field], results["sample"]
    word, reason = _verdict(stored, threshold)
    yield Line("Verdict on", field=field, verdict=word)
    yield Line(reason)
    yield Line("Threshold", threshold=threshold)
    if stored["leaked_rows"] is None:
        yield Line("No history")
        return
    days = results["task"]["train"]["cutoffs"]
    by_customer = {each["id"]: _rows(sample, field, each, days) for each in sample["customers"]}
    leaks = [row.leaks for rows in by_customer.values() for row in rows]
    differs = [row.then != row.now for rows in by_customer.values() for row in rows]
    yield from _rate_lines("Lab", stored["leaked_rows"], stored["differing_rows"], stored["rows"])
    yield from _rate_lines("Sample", sum(leaks), sum(differs), len(leaks))
    yield Line("The sample is not representative")
    yield Line("Rows", first=days[0])
    for customer, rows in by_customer.items():
        marks = "".join(".oX"[row.leaks + (row.then != row.now)] for row in rows)
        wrong = [f"{row.then} -> {row.now}" for row in rows if row.then != row.now]
        first_wrong = {"values": wrong[0]} if wrong else {}
        yield Line(customer, marks=f"|{marks:>{len(days)}}|", **first_wrong)
    yield Unrounded("[leaks(FIELD, row) for row in ROWS]", leaks)
    yield Unrounded("[really_differs(FIELD, row) for row in ROWS]", differs)
    if 0 < stored["leak_rate"] < 1:  # no choice on offer sits right on the rate
        at_the_rate = _verdict(stored, stored["leak_rate"])[0]
        yield Unrounded(f"verdict(FIELD, {stored['leak_rate']!r})[0]", at_the_rate)


def _verdict(stored: Results, threshold: float) -> tuple[str, str]:
    """The word, and how its reason starts."""
    rate = stored["leak_rate"]
    cases = [
        (not stored["in_model"], "GO", "The model does not use it"),
        (stored["rebuilt"], "GO", "Training rebuilds it"),
        (rate is None, "INVESTIGATE", "Untracked"),
        (rate is not None and rate < threshold, "GO", "The lab's rate is under"),
        (True, "FIX", "Rebuild it"),
    ]
    return next((word, reason) for applies, word, reason in cases if applies)


def _rows(sample: Results, field: str, customer: Results, days: list[str]) -> list[Row]:
    key = customer["product" if field == "first_product_price" else "id"]
    log = [change for change in sample["changes"][field] if change[0] == key]
    times = np.array([time for _, time, _ in log], "datetime64[us]")
    dates = np.array([day for day in days if day >= customer["first_row"]], times.dtype)
    known = np.searchsorted(times, dates, side="right").tolist()
    return [Row(count < len(log), log[count - 1][2], log[-1][2]) for count in known]


def _rate_lines(title: str, leaked: int, differing: int, rows: int) -> Iterator[Line]:
    yield Line(title, leaked=leaked, rows=rows, rate=leaked / rows)
    yield Line("really differ", rows=differing, rate=differing / rows)
