"""Stale features: what a model sees when a customer's stored row is old."""

import sys
from collections import namedtuple
from datetime import datetime, timedelta
from math import fsum

# How old the stored row is, in hours or days. HOURS, below, has the choices.
LAG = "7d"
# Should serving add the lag to recency and tenure, to bring them up to date?
AGED = False


def features(moment):
    """The customer's six features, from the invoices strictly before `moment`."""
    seen = [invoice for invoice in INVOICES if invoice.time < moment]
    if not seen:
        return {}
    orders = [invoice for invoice in seen if invoice.kind == "order"]
    return {
        "recency": days(moment - seen[-1].time),
        "frequency": len({order.number for order in orders}),
        "money": fsum(invoice.amount for invoice in seen),
        "return share": 1 - count_lines(orders) / count_lines(seen),
        "tenure": days(moment - seen[0].time),
        "products": sum(order.new_products for order in orders),
    }


def served(lag, aged):
    """The row that a job stored `lag` ago, as the model gets it at the cutoff."""
    row = features(CUTOFF - lag)
    if row and aged:
        row["recency"] += days(lag)
        row["tenure"] += days(lag)
    return row


def hidden(lag):
    """The invoices that came after the job ran and before the cutoff."""
    return [invoice for invoice in INVOICES if CUTOFF - lag <= invoice.time < CUTOFF]


def days(duration):
    """A duration in days, with their fraction."""
    return duration / timedelta(days=1)


def count_lines(invoices):
    """How many lines these invoices have in all."""
    return sum(invoice.lines for invoice in invoices)


def show_rows(fresh, stale, arm):
    """Print the two rows side by side."""
    print(f"{'':12}{'fresh':>12} {arm:>12}")
    for name, digits in DIGITS.items():
        old = f"{stale[name]:,.{digits}f}" if stale else "missing"
        print(f"{name:12}{fresh[name]:>12,.{digits}f} {old:>12}")


def show_hidden(invoices):
    """Print what the stored row knows nothing about."""
    print(f"Invoices hidden by the lag: {len(invoices)}")
    for number, time, kind, amount, *_ in invoices:
        print(f"  {kind} {number}  {time:%Y-%m-%d}  {amount:,.2f}")


def show_lab_score(arm):
    """Print what this lag did to the model over all customers."""
    scores = {(score.lag, score.arm): score for score in LAB_SCORES}
    fresh, chosen = scores["0", arm], scores[LAG, arm]
    print(
        f"Lab AP, {SEEDS}-seed mean: {fresh.ap:.4f} fresh,",
        f"{chosen.ap:.4f} {arm} ({chosen.verdict})",
    )


def main():
    if LAG not in list(HOURS):
        sys.exit("LAG must be one of " + ", ".join(f'"{lag}"' for lag in HOURS) + ".")
    if AGED not in (False, True):
        sys.exit("AGED must be False or True.")
    lag = timedelta(hours=HOURS[LAG])
    arm = "aged" if AGED else "stale"
    print(f"Customer {CUSTOMER} on {CUTOFF:%Y-%m-%d}, lag {LAG}\n")
    show_rows(features(CUTOFF), served(lag, AGED), arm)
    print()
    show_hidden(hidden(lag))
    print()
    show_lab_score(arm)


# region Data: one customer's invoices, and the lab's scores
# Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository,
# https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0.
CUSTOMER = "12433"
CUTOFF = datetime.fromisoformat("2011-11-01")

# "new" counts the products that the customer had not bought before.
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
Invoice = namedtuple("Invoice", "number time kind amount lines new_products")
INVOICES = [Invoice(n, datetime.fromisoformat(time), *rest) for n, time, *rest in TABLE]

HOURS = {
    "0": 0,
    "1h": 1,
    "1d": 24,
    "3d": 72,
    "7d": 168,
    "14d": 336,
    "30d": 720,
    "60d": 1440,
    "90d": 2160,
    "180d": 4320,
}

# Average precision over all of the lab's test rows, and how it compares with fresh.
SEEDS = 20
Score = namedtuple("Score", "lag arm ap verdict")
LAB_SCORES = [
    #     lag     arm      AP      verdict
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

DIGITS = {
    "recency": 1,
    "frequency": 0,
    "money": 2,
    "return share": 4,
    "tenure": 3,
    "products": 0,
}
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: a2cd3efde725fe71
