"""What the freshness box must print, rebuilt in numpy from the stored invoices and scores."""

from collections.abc import Iterator

import numpy as np

from proofbox.figures import Line, Unrounded
from proofbox.request import Results

FEATURES = ("recency", "frequency", "money", "return share", "tenure", "products")
DAY = np.timedelta64(1, "D")


def expect(results: Results, lag: str, aged: bool) -> Iterator[Line | Unrounded]:
    customer = results["customer"]
    cutoff = np.datetime64(customer["cutoff"], "us")
    length = np.timedelta64(0 if lag == "0" else int(lag[:-1]), "D" if "d" in lag else "h")
    written = np.subtract(cutoff, length)
    fresh = _features(customer, cutoff, ages_at=cutoff)
    stale = _features(customer, written, ages_at=cutoff if aged else written)
    arm = "aged" if aged else "stale"

    yield Line("Customer", id=customer["id"], cutoff=customer["cutoff"], lag=lag)
    yield Line("fresh", column=arm)
    for name in FEATURES:
        yield Line(name, fresh=fresh[name], served=stale.get(name, "missing"))
    yield from _hidden_lines(customer, written, cutoff)
    yield _score_line(results, arm, lag)

    # Money is a sum of floats, and the two sums are taken in different ways.
    yield Unrounded("features(CUTOFF)", fresh, tolerance=1e-9)
    yield Unrounded("served(timedelta(hours=HOURS[LAG]), AGED)", stale, tolerance=1e-9)


def _features(customer: Results, known: np.datetime64, ages_at: np.datetime64) -> dict[str, float]:
    column = {
        name: np.array([invoice[name] for invoice in customer["invoices"]])
        for name in customer["invoices"][0]
    }
    times = column["time"].astype("datetime64[us]")
    seen = times < known
    if not seen.any():
        return {}
    bought, returned = seen & ~column["is_return"], seen & column["is_return"]
    values = (
        (ages_at - times[seen].max()) / DAY,
        np.unique(column["invoice"][bought]).size,
        column["amount"][seen].sum(),
        column["lines"][returned].sum() / column["lines"][seen].sum(),
        (ages_at - times[seen].min()) / DAY,
        column["new_products"][bought].sum(),
    )
    return dict(zip(FEATURES, map(float, values), strict=True))


def _hidden_lines(customer: Results, start: np.datetime64, end: np.datetime64) -> Iterator[Line]:
    times = np.array([invoice["time"] for invoice in customer["invoices"]], "datetime64[us]")
    first, last = np.searchsorted(times, np.array([start, end]))
    yield Line("Invoices hidden", count=last - first)
    for invoice in customer["invoices"][first:last]:
        kind = "return" if invoice["is_return"] else "order"
        day = invoice["time"][:10]
        yield Line(kind, number=invoice["invoice"], day=day, amount=invoice["amount"])


def _score_line(results: Results, arm: str, lag: str) -> Line:
    chosen = results["arms"][arm][lag]
    side = np.sign(chosen["change"]["low"]) + np.sign(chosen["change"]["high"])
    verdicts = {-2: "(measurably worse)", 2: "(measurably better)"}
    return Line(
        "Lab AP",
        seeds=len(chosen["ap"]),
        fresh=np.mean(results["arms"]["stale"]["0"]["ap"]),
        served=np.mean(chosen["ap"]),
        arm=arm,
        verdict=verdicts.get(side, "(not measurably different)"),
    )
