"""Stale features: what a model sees when a customer's stored row is old."""

import sys
from collections import namedtuple
from datetime import datetime, timedelta
from math import fsum

# How old the stored row is: one of the lags in HOURS.
LAG = "7d"
# Should serving add the lag to the two ages, recency and tenure?
AGED = False

# The length of each lag. You can add one of your own.
HOURS = {
    "0": 0, "1h": 1, "1d": 24, "3d": 72, "7d": 168,
    "14d": 336, "30d": 720, "60d": 1440, "90d": 2160, "180d": 4320,
}

# An order or a return. This order comes to 45.5 and has 3 lines, 2 of them
# for products that the customer had not bought before:
#   Invoice("17", datetime(2020, 5, 4), "order", 45.5, lines=3, new_products=2)
Invoice = namedtuple("Invoice", "number time kind amount lines new_products")

# How well the model ranked all customers in an experiment, the lab, as its
# average precision (AP). The arm is "aged" or, if AGED was False, "stale":
#   Score(lag="2d", arm="stale", ap=0.4, verdict="measurably worse")
Score = namedtuple("Score", "lag arm ap verdict")


def features(invoices, moment):
    """A customer's row, from the invoices strictly before `moment`."""
    seen = [invoice for invoice in invoices if invoice.time < moment]
    if not seen:
        return {}
    orders = [invoice for invoice in seen if invoice.kind == "order"]
    return {
        "recency": days(moment - max(invoice.time for invoice in seen)),
        "frequency": len({order.number for order in orders}),
        "money": fsum(invoice.amount for invoice in seen),
        "return share": 1 - count_lines(orders) / count_lines(seen),
        "tenure": days(moment - min(invoice.time for invoice in seen)),
        "products": sum(order.new_products for order in orders),
    }


def served(invoices, cutoff, lag, aged):
    """The row that a job stored `lag` ago, as the model gets it."""
    row = features(invoices, cutoff - lag)
    if row and aged:
        row["recency"] += days(lag)
        row["tenure"] += days(lag)
    return row


def hidden(invoices, cutoff, lag):
    """The invoices that came too late for the job, but before the cutoff."""
    job = cutoff - lag
    return [invoice for invoice in invoices if job <= invoice.time < cutoff]


def days(duration):
    """A duration in days, with their fraction."""
    return duration / timedelta(days=1)


def count_lines(invoices):
    """How many lines these invoices have in all."""
    return sum(invoice.lines for invoice in invoices)


def as_text(row, name):
    """One feature of a row. A customer whom the job never saw has none."""
    return format(row[name], FORMATS[name]) if row else "missing"


def show_rows(fresh, stored, arm):
    """Print the two rows side by side."""
    print(f"{'fresh':>24} {arm:>12}")
    for name in FORMATS:
        new, old = as_text(fresh, name), as_text(stored, name)
        print(f"{name:12}{new:>12} {old:>12}")


def show_hidden(invoices):
    """Print what the stored row knows nothing about."""
    print(f"Invoices hidden by the lag: {len(invoices)}")
    for invoice in invoices:
        day = invoice.time.date()
        amount = format(invoice.amount, FORMATS["money"])
        print(f"  {invoice.kind} {invoice.number}  {day}  {amount}")


def show_lab_score(lag, arm):
    """Print what this lag did to the model."""
    scores = {score.lag: score for score in LAB_SCORES if score.arm == arm}
    if lag in scores:
        print(f"Lab AP, all customers, {SEEDS}-seed mean:")
        print(f"  {scores['0'].ap:.4f} fresh, {scores[lag].ap:.4f} {arm}")
        print(f"  ({scores[lag].verdict})")
    else:
        print(f"The lab did not try a lag of {lag}.")


def main():
    if LAG not in list(HOURS):
        sys.exit(f"LAG must be one of {list(HOURS)}. Or add it to HOURS.")
    if AGED not in (False, True):
        sys.exit("AGED must be False or True.")
    lag = timedelta(hours=HOURS[LAG])
    arm = "aged" if AGED else "stale"
    fresh = features(INVOICES, CUTOFF)
    stored = served(INVOICES, CUTOFF, lag, AGED)
    print(f"Customer {CUSTOMER} on {CUTOFF.date()}, lag {LAG}\n")
    show_rows(fresh, stored, arm)
    print()
    show_hidden(hidden(INVOICES, CUTOFF, lag))
    print()
    show_lab_score(LAG, arm)


# region Data: one real customer's invoices, and the lab's scores
# Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository,
# https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0.
CUSTOMER = "12433"
CUTOFF = datetime.fromisoformat("2011-11-01")

TABLE = [
    # number    time                   kind      amount   lines new
    ("519735",  "2010-08-20 09:23:00", "order",   152.4,   8,    8),
    ("C519737", "2010-08-20 09:26:00", "return", -152.4,   1,    0),
    ("522651",  "2010-09-16 10:51:00", "order",   973.69, 53,   53),
    ("530966",  "2010-11-05 08:27:00", "order",  2292.18, 78,   59),
    ("536532",  "2010-12-01 13:24:00", "order",  1919.14, 73,   41),
    ("537868",  "2010-12-08 16:49:00", "order",  1867.98, 74,    2),
    ("566195",  "2011-09-09 13:44:00", "order",  2608.11, 81,   64),
    ("573035",  "2011-10-27 13:43:00", "order",  1498.66, 58,   40),
    ("579692",  "2011-11-30 14:05:00", "order",  2843.29, 68,   18),
]
INVOICES = [
    Invoice(number, datetime.fromisoformat(time), kind, amount, lines, new)
    for number, time, kind, amount, lines, new in TABLE
]

SEEDS = 20
LAB_SCORES = [
    #     lag     arm      ap      verdict
    Score("0",    "stale", 0.5452, "not measurably different"),
    Score("1h",   "stale", 0.5452, "not measurably different"),
    Score("1d",   "stale", 0.5457, "not measurably different"),
    Score("3d",   "stale", 0.5459, "not measurably different"),
    Score("7d",   "stale", 0.5468, "not measurably different"),
    Score("14d",  "stale", 0.5463, "not measurably different"),
    Score("30d",  "stale", 0.5415, "not measurably different"),
    Score("60d",  "stale", 0.528,  "measurably worse"),
    Score("90d",  "stale", 0.51,   "measurably worse"),
    Score("180d", "stale", 0.4725, "measurably worse"),
    Score("0",    "aged",  0.5452, "not measurably different"),
    Score("1h",   "aged",  0.5452, "not measurably different"),
    Score("1d",   "aged",  0.5451, "not measurably different"),
    Score("3d",   "aged",  0.5453, "not measurably different"),
    Score("7d",   "aged",  0.545,  "not measurably different"),
    Score("14d",  "aged",  0.5442, "not measurably different"),
    Score("30d",  "aged",  0.5275, "measurably worse"),
    Score("60d",  "aged",  0.4691, "measurably worse"),
    Score("90d",  "aged",  0.3963, "measurably worse"),
    Score("180d", "aged",  0.3802, "measurably worse"),
]

# How to print each feature. A "z" turns -0.00 into 0.00.
FORMATS = {
    "recency": ",.1f",
    "frequency": ",.0f",
    "money": "z,.2f",
    "return share": ".4f",
    "tenure": ",.3f",
    "products": ",.0f",
}
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: 6f0c1dfbfbbb2cce
