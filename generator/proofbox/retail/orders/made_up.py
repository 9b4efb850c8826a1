"""The made-up customers that a private shop's lessons show in place of its own.

No real line reaches `_invent`: it gets the task's calendar and three rough sizes. Stored results
are held against these very customers, so a change to any draw would stop them passing their check.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState  # unlike default_rng's, its stream never changes
from numpy.typing import NDArray

from proofbox.retail.orders.ids import numbered
from proofbox.retail.orders.raw import RawLines

CUSTOMERS, EARLY_CUSTOMERS, PRODUCTS, COUNTRIES = 60, 15, 80, 3
LEAVE_RATE, SAME_DAY_RATE, RETURN_RATE = 0.3, 0.08, 0.1
CROWD = 20  # a figure that rests on fewer customers says too much about one of them
ROUND_NUMBERS = np.outer(10.0 ** np.arange(10), [1, 2, 5]).ravel()


class Sizes(NamedTuple):
    """What is typical of the shop, roughly, so that its model meets rows of a kind it knows."""

    orders: float = 5  # of a customer
    lines: float = 2  # of an order
    amount: float = 50  # of an order


class Calendar(NamedTuple):
    """In days from the start of the first month."""

    mid_training: int
    cutoff: int  # the one that the boxes show
    end: int  # of its label window


class Order(NamedTuple):
    customer: int
    day: int
    country: int
    is_returned: bool = False


def made_up_lines(
    raw: RawLines,
    cleaned: NDArray[np.intp],
    training: NDArray[np.datetime64],
    cutoff: np.datetime64,
    horizon: np.timedelta64,
) -> RawLines:
    """Lines with the same columns as `raw`, up to the end of `cutoff`'s label window."""
    times = raw.time[cleaned]
    start = times[0].astype("datetime64[M]").astype(times.dtype)
    moments = np.array([training[len(training) // 2], cutoff, cutoff + horizon])
    calendar = Calendar(*((moments - start) // np.timedelta64(1, "D")).tolist())
    invented = _invent(calendar, _sizes(raw, cleaned[times < cutoff]))
    customer, invoice, second, country, product, price, amount = np.array(list(invented)).T
    time = start + second.astype(int).astype("timedelta64[s]")
    return replace(
        raw,
        sheet=np.zeros(len(time), np.int32),
        time=time.astype("datetime64[D]").astype(time.dtype) if raw.dates_only else time,
        invoice=numbered(invoice),
        customer=numbered(customer),
        stock_code=numbered(np.where("stock_code" in raw.missing, -1, product)),
        country=raw.country and numbered(country),
        price=price,
        amount=amount,
        is_return=amount < 0,
    )


def _sizes(raw: RawLines, lines: NDArray[np.intp]) -> Sizes:
    """Medians over customers, so that no one of them sets a size, and then rounded hard."""
    bought = lines[~raw.is_return[lines]]
    pairs = raw.customer.codes[bought].astype(np.int64) << 32 | raw.invoice.codes[bought]
    buyers, orders = np.unique(np.unique(pairs) >> 32, return_counts=True)
    if len(buyers) < CROWD:
        return Sizes()

    def rough(by_customer: NDArray[np.generic], least: float, most: float) -> float:
        typical = np.clip(np.median(by_customer.astype(float)), least, most)
        return float(ROUND_NUMBERS[np.abs(np.log(ROUND_NUMBERS / typical)).argmin()])

    line_counts = np.bincount(raw.customer.codes[bought])[buyers]
    spending = np.bincount(raw.customer.codes[bought], raw.amount[bought])[buyers]
    return Sizes(
        rough(orders, 5, 10), rough(line_counts / orders, 1, 10), rough(spending / orders, 1, 1e9)
    )


def _invent(calendar: Calendar, sizes: Sizes) -> Iterator[tuple[float, ...]]:
    """Each line's customer, invoice, second, country, product, price and amount."""
    random = RandomState(0)
    list_prices = sizes.amount / sizes.lines / 2 * random.lognormal(0, 0.4, PRODUCTS)
    sale_starts = random.randint(2 * calendar.end, size=PRODUCTS)  # half never have a sale
    orders = [*_scripted(calendar), *_drawn(calendar, sizes, random)]
    for number, (customer, day, country, is_returned) in enumerate(orders):
        products = random.choice(PRODUCTS, 1 + random.poisson(sizes.lines - 1), replace=False)
        on_sale = (sale_starts[products] <= day) & (day < sale_starts[products] + 180)
        prices = np.round(list_prices[products] * np.where(on_sale, 0.8, 1), 2)
        amounts = np.round(prices * random.randint(1, 4, len(products)), 2)
        second = day * 86_400 + random.randint(8 * 60, 22 * 60) * 60 + random.randint(1, 60)
        for line in zip(products, prices, amounts, strict=True):
            yield customer, 2 * number, second, country, *line
        if is_returned:
            later = second + random.randint(2, 10) * 86_400 + random.randint(60) * 60
            yield customer, 2 * number + 1, later, country, products[0], prices[0], -amounts[0]


def _scripted(calendar: Calendar) -> list[Order]:
    """Three customers who between them show all that the lessons teach, whatever is drawn."""
    middle, cutoff, end = calendar
    return [
        # A regular, with two orders on one day, a return, and an order that a lag can hide.
        *(Order(0, day, 0) for day in (20, middle - 12, middle - 12, cutoff - 100)),
        Order(0, cutoff - 45, 0, is_returned=True),
        *(Order(0, day, 0) for day in (cutoff - 3, (cutoff + end) // 2)),
        # One who moves abroad, returns something, and never comes back.
        Order(1, 10, 0),
        Order(1, middle + 5, 1, is_returned=True),
        # One who moves abroad and back again.
        Order(2, 35, 0),
        Order(2, middle - 20, 2),
        Order(2, cutoff - 70, 0),
    ]


def _drawn(calendar: Calendar, sizes: Sizes, random: RandomState) -> Iterator[Order]:
    for customer in range(3, CUSTOMERS):
        first = random.randint(80 if customer < EARLY_CUSTOMERS else calendar.cutoff)
        leaves = random.random() < LEAVE_RATE
        last = random.randint(first, calendar.end) if leaves else calendar.end - 1
        keenness = random.gamma(1.5) * sizes.orders * (last - first) / calendar.end
        country = random.randint(COUNTRIES) if random.random() < 0.3 else 0
        for day in (first, *random.randint(first, last + 1, random.poisson(keenness))):
            yield Order(customer, day, country, random.random() < RETURN_RATE)
            if random.random() < SAME_DAY_RATE:
                yield Order(customer, day, country)
