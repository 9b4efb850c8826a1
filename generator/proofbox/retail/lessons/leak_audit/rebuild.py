"""What the leak audit's box must print, rebuilt from the sampled customers' history."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from proofbox.figures import After, Prints, Unrounded
from proofbox.request import Results

PRICE = "first_product_price"
RESULT = ("in_model", "rebuilt", "leaked_rows", "differing_rows")
RATES = """\
  {verb}: {leaked:,} ({leak_rate:z.2%})
  really differ: {differing:,} ({differ_rate:z.2%})"""
KEY = """
Each customer's months from {first}
  X wrong   o changed back   . safe
  and, for the first X, then -> today"""


class Row(NamedTuple):
    leaks: bool
    then: Any
    now: Any


def expect(results: Results, field: str, threshold: float) -> Iterator[Prints | Unrounded | After]:
    yield from _output(results, field, threshold)
    if field == "newsletter" and threshold == results["threshold"]:
        yield from _data(results)
        yield from _edges(results)
        yield from _wrong_values(results)


def _data(results: Results) -> Iterator[Unrounded]:
    """Not all of it shows in the output, but a learner's own code can reach it."""
    customers, figures = results["sample"]["customers"], itemgetter(*RESULT)
    yield Unrounded("LAB", {name: figures(each) for name, each in results["fields"].items()})
    yield Unrounded("CHANGES", results["sample"]["changes"])
    yield Unrounded("FIRST_ROW", {each["id"]: each["first_row"] for each in customers})
    if PRICE in results["fields"]:
        yield Unrounded("FIRST_PRODUCT", {each["id"]: each["product"] for each in customers})


def _edges(real: Results) -> Iterator[After]:
    """Changes on a row's date and just after, one that is undone, and a rate at the threshold."""
    days = real["task"]["train"]["cutoffs"]
    start, second, later = "1900-01-01", days[1], f"{days[1]} 00:00:01"
    log = [
        *(["1", start, "a"], ["1", second, "b"]),
        *(["2", start, "a"], ["2", later, "b"]),
        *(["3", start, "a"], ["3", second, "b"], ["3", days[2], "a"]),
        ["4", days[2], "a"],  # unknown until then, and customer 5 has no history at all
    ]
    counts = {"rows": 4000, "leaked_rows": 2000, "differing_rows": 1000}
    results = {
        **real,
        "fields": {"colour": {"in_model": True, "rebuilt": False, **counts}},
        "sample": {
            "customers": [{"id": who, "first_row": days[0]} for who in "12345"],
            "changes": {"colour": log},
        },
    }
    for threshold in (0.5, 0.5001, 0.9999):
        yield After(
            f"log = [Change(key, datetime.fromisoformat(at), value) for key, at, value in {log}]\n"
            'FIELD = "colour"; CHANGES = {FIELD: log}; FIRST_ROW = dict.fromkeys("12345")\n'
            "ROWS = [Row(who, date) for who in FIRST_ROW for date in DATES]\n"
            "LAB = {FIELD: Result(True, False, 2000, 1000)}; LAB_ROWS = 4000\n"
            f"THRESHOLD = {threshold}; main()",
            *_output(results, "colour", threshold),
        )


def _wrong_values(results: Results) -> Iterator[After]:
    for field in ('"contry"', '["country"]'):
        message = Prints("FIELD must be one of {}.", str(sorted(results["fields"])))
        yield After(f"FIELD = {field}; main()", message)
    for threshold in ('"1%"', "0.0", "1.0", "5"):
        message = Prints("THRESHOLD must be a share between 0 and 1, such as 0.01.")
        yield After(f"THRESHOLD = {threshold}; main()", message)


def _output(results: Results, field: str, threshold: float) -> Iterator[Prints]:
    stored, sample = results["fields"][field], results["sample"]
    yield Prints("Verdict on {}: {}\n  {}", field, *_verdict(stored, threshold))
    yield Prints("  Threshold: {threshold:.2%}\n", threshold=threshold)
    if stored["leaked_rows"] is None:
        yield Prints("No history, so no rate can be measured.")
        return
    days = results["task"]["train"]["cutoffs"]
    by_customer = {each["id"]: _rows(sample, field, each, days) for each in sample["customers"]}
    leaks = [row.leaks for rows in by_customer.values() for row in rows]
    differs = [row.then != row.now for rows in by_customer.values() for row in rows]
    verb = "leak" if stored["in_model"] and not stored["rebuilt"] else "would leak"
    if verb != "leak":
        yield Prints("If training read it from today's table:")
    yield Prints("Lab, all {rows:,} training rows", rows=stored["rows"])
    yield _rates(verb, stored["leaked_rows"], stored["differing_rows"], stored["rows"])
    yield Prints("Sample of {rows} rows, not representative", rows=len(leaks))
    yield _rates(verb, sum(leaks), sum(differs), len(leaks))
    yield Prints(KEY, first=days[0])
    for customer, rows in by_customer.items():
        marks = "".join(".oX"[row.leaks + (row.then != row.now)] for row in rows)
        wrong = next((f" {row.then} -> {row.now}" for row in rows if row.then != row.now), "")
        yield Prints("{:>5} |{}|{}", customer, marks.rjust(len(days)), wrong)


def _verdict(stored: Results, threshold: float) -> tuple[str, str]:
    rate = None if stored["leaked_rows"] is None else stored["leaked_rows"] / stored["rows"]
    cases = [
        (not stored["in_model"], "GO", "The model does not use it."),
        (stored["rebuilt"], "GO", "Training rebuilds it from history."),
        (rate is None, "INVESTIGATE", "Untracked does not mean unchanging."),
        (rate is not None and rate < threshold, "GO", "The lab's rate is under the threshold."),
        (True, "FIX", "Rebuild it from history for training."),
    ]
    return next((word, reason) for applies, word, reason in cases if applies)


def _rows(sample: Results, field: str, customer: Results, days: list[str]) -> list[Row]:
    is_price = field == PRICE
    key = customer["product" if is_price else "id"]
    log = [change for change in sample["changes"][field] if change[0] == key]
    times = np.array([time for _, time, _ in log], "datetime64[us]")
    dates = np.array([day for day in days if day >= customer["first_row"]], times.dtype)
    known = np.searchsorted(times, dates, side="right").tolist()
    values = [None, *(float(value) if is_price else value for _, _, value in log)]
    return [Row(count < len(log), values[count], values[-1]) for count in known]


def _rates(verb: str, leaked: int, differing: int, rows: int) -> Prints:
    counts = {"leaked": leaked, "differing": differing}
    return Prints(RATES, verb=verb, leak_rate=leaked / rows, differ_rate=differing / rows, **counts)
