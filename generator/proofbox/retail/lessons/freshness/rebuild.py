"""What the freshness box must print, rebuilt in numpy from the stored invoices and scores."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.figures import After, Prints, Unrounded
from proofbox.request import Results

DAY, SECOND = np.timedelta64(1, "D"), np.timedelta64(1, "s")
DIGITS = {"recency": 1, "frequency": 0, "money": 2, "return share": 4, "tenure": 3, "products": 0}
COLUMNS = ("invoice", "time", "is_return", "amount", "lines", "new_products")


def expect(results: Results, lag: str, aged: bool) -> Iterator[Prints | Unrounded | After]:
    invoices = results["customer"]["invoices"]
    yield from _output(results, invoices, lag, aged)
    yield Unrounded(
        "served(INVOICES, CUTOFF, timedelta(hours=HOURS[LAG]), AGED)",
        _row(results, invoices, _length(lag), aged),
    )
    if lag == "0" and not aged:
        yield Unrounded("INVOICES", list(map(_record, invoices)))
        yield from _edges(results)


def _output(results: Results, invoices: list[Results], lag: str, aged: bool) -> Iterator[Prints]:
    customer, arm = results["customer"], "aged" if aged else "stale"
    fresh = _row(results, invoices, _length("0"), aged=False)
    stored = _row(results, invoices, _length(lag), aged)
    yield Prints("Customer {} on {}, lag {}\n", customer["id"], customer["cutoff"], lag)
    yield Prints("                   fresh {arm:>12}", arm=arm)
    for name in fresh:
        line = "{name:12}{fresh:>z12,.{digits}f} "
        line += "{stored:>z12,.{digits}f}" if stored else "     missing"
        figures = {"fresh": fresh[name], "stored": stored.get(name), "digits": DIGITS[name]}
        yield Prints(line, name=name, **figures)

    ages = _ages(results, invoices)
    hidden = np.flatnonzero((ages > _length("0")) & (ages <= _length(lag)))
    yield Prints("\nInvoices hidden by the lag: {count}", count=len(hidden))
    for number, time, kind, amount, *_ in (_record(invoices[at]) for at in hidden):
        yield Prints("  {} {}  {:.10}  {amount:z,.2f}", kind, number, time, amount=amount)
    yield Prints("")
    yield _score(results, arm, lag)


def _row(
    results: Results, invoices: list[Results], lag: np.timedelta64, aged: bool
) -> dict[str, float]:
    column = {name: np.array([invoice[name] for invoice in invoices]) for name in COLUMNS}
    ages = _ages(results, invoices)
    seen = ages > lag
    if not seen.any():
        return {}
    bought, returned = seen & ~column["is_return"], seen & column["is_return"]
    days = (ages[seen] if aged else ages[seen] - lag) / DAY
    values = {
        "recency": days.min(),
        "frequency": np.unique(column["invoice"][bought]).size,
        "money": sum(map(Fraction, column["amount"][seen].tolist())),
        "return_share": column["lines"][returned].sum() / column["lines"][seen].sum(),
        "tenure": days.max(),
        "products": column["new_products"][bought].sum(),
    }
    return {name.replace("_", " "): float(values[name]) for name in results["task"]["features"]}


def _score(results: Results, arm: str, lag: str) -> Prints:
    if not (chosen := results["arms"][arm].get(lag)):
        return Prints("The lab did not try a lag of {lag}.", lag=lag)
    side = np.sign(chosen["change"]["low"]) + np.sign(chosen["change"]["high"])
    verdicts = {-2: "measurably worse", 2: "measurably better"}
    return Prints(
        "Lab AP, all customers, {seeds}-seed mean:\n"
        "  {fresh:.4f} fresh, {served:.4f} {arm}\n"
        "  ({verdict})",
        seeds=len(chosen["ap"]),
        fresh=np.mean(results["arms"]["stale"]["0"]["ap"]),
        served=np.mean(chosen["ap"]),
        arm=arm,
        verdict=verdicts.get(side, "not measurably different"),
    )


def _edges(results: Results) -> Iterator[After]:
    """Made-up invoices on each side of the job and of the cutoff, at a lag that a learner adds."""
    cutoff = np.datetime64(results["customer"]["cutoff"], "s")
    job = cutoff - _length("45d")
    made_up = [
        ("C1", job - SECOND, True, -1200.5, 2, 0),  # out of order: the last that the job saw
        ("1", job - 1000 * DAY, False, 3000.25, 3, 3),
        ("1", job - 999 * DAY, False, 10.0, 1, 1),  # one order, entered at two times
        ("2", job, False, 2000.75, 5, 4),
        ("C2", cutoff - SECOND, True, -7.5, 1, 0),
        ("3", cutoff, False, 99.0, 7, 6),
    ]
    invoices = [
        dict(zip(COLUMNS, (number, str(time), *rest), strict=True))
        for number, time, *rest in made_up
    ]
    for known in (invoices, invoices[3:]):  # the second is a customer whom the job never saw
        yield After(
            f"rows = {list(map(_record, known))}\n"
            "INVOICES = [Invoice(n, datetime.fromisoformat(t), *rest) for n, t, *rest in rows]\n"
            'HOURS = {"45d": 45 * 24}; LAG = "45d"; AGED = True; main()',
            *_output(results, known, "45d", aged=True),
        )
    lags = [lag["name"] for lag in results["lags"]]
    for wrong in ('"30 days"', "30", '["7d"]'):
        message = Prints("LAG must be one of {lags}. Or add it to HOURS.", lags=str(lags))
        yield After(f"LAG = {wrong}; main()", message)
    yield After('AGED = "True"; main()', Prints("AGED must be False or True."))


def _ages(results: Results, invoices: list[Results]) -> NDArray[np.timedelta64]:
    times = np.array([invoice["time"] for invoice in invoices], "datetime64[us]")
    ages: NDArray[np.timedelta64] = np.array(results["customer"]["cutoff"], times.dtype) - times
    return ages


def _length(lag: str) -> np.timedelta64:
    return np.timedelta64(0 if lag == "0" else int(lag[:-1]), "D" if "d" in lag else "h")


def _record(invoice: Results) -> list[Any]:
    """As the box has it."""
    number, time, is_return, *totals = (invoice[name] for name in COLUMNS)
    return [number, time, "return" if is_return else "order", *totals]
