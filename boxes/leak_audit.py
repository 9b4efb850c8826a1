"""A leak audit: which training rows hold a value from after their own date?"""

import sys
from collections import namedtuple
from datetime import datetime

# The field to audit: one of those in LAB.
FIELD = "country"
# The share of leaking rows at which a field must be fixed.
THRESHOLD = 0.01

# A training row stands for one customer on one date:
#   Row(customer="7", date=datetime(2020, 3, 1))
Row = namedtuple("Row", "customer date")

# A field's history has an entry each time that a record gets a new value:
#   Change(key="7", time=datetime(2020, 5, 4, 9, 30), value="silver")
Change = namedtuple("Change", "key time value")

# Whether the model uses a field, whether training rebuilds it from history, and
# how many rows leak and really differ in an audit of all customers, the lab:
#   Result(in_model=True, rebuilt=False, leaked=90, differing=50)
Result = namedtuple("Result", "in_model rebuilt leaked differing")


def history(field, row):
    """The changes of this field behind a row, oldest first."""
    key = row.customer
    if field == "first_product_price":  # a price belongs to a product
        key = FIRST_PRODUCT[row.customer]
    return [change for change in CHANGES[field] if change.key == key]


def leaks(field, row):
    """A row leaks when the field changed after the row's date."""
    return any(change.time > row.date for change in history(field, row))


def then_and_now(field, row):
    """The value that the row should hold, and the one in today's table."""
    then = now = None
    for change in history(field, row):
        now = change.value
        if change.time <= row.date:
            then = change.value
    return then, now


def really_differs(field, row):
    """Whether today's value is wrong for the row. It may have changed back."""
    then, now = then_and_now(field, row)
    return then != now


def verdict(result, threshold):
    """GO, FIX or INVESTIGATE, and why. The first rule that applies decides."""
    if not result.in_model:
        return "GO", "The model does not use it."
    if result.rebuilt:
        return "GO", "Training rebuilds it from history."
    if result.leaked is None:
        return "INVESTIGATE", "Untracked does not mean unchanging."
    if result.leaked / LAB_ROWS >= threshold:
        return "FIX", "Rebuild it from history for training."
    return "GO", "The lab's rate is under the threshold."


def mark(field, row):
    """One character that says how a row fares."""
    if row not in ROWS:
        return " "
    if not leaks(field, row):
        return "."
    return "X" if really_differs(field, row) else "o"


def show_rates(field, result):
    """Print how many rows leak, in the lab and in this small sample."""
    verb = "leak"
    if result.rebuilt or not result.in_model:
        print("If training read it from today's table:")
        verb = "would leak"
    print(f"Lab, all {LAB_ROWS:,} training rows")
    show_share(verb, result.leaked, LAB_ROWS)
    show_share("really differ", result.differing, LAB_ROWS)
    print(f"Sample of {len(ROWS)} rows, not representative")
    leaked = sum(leaks(field, row) for row in ROWS)
    differing = sum(really_differs(field, row) for row in ROWS)
    show_share(verb, leaked, len(ROWS))
    show_share("really differ", differing, len(ROWS))


def show_share(title, count, rows):
    """Print a number of rows, and the share of all rows that it makes."""
    print(f"  {title}: {count:,} ({count / rows:.2%})")


def show_rows(field):
    """Print a mark for each row, and each customer's first wrong value."""
    print(f"Each customer's months from {DATES[0].date()}")
    print("  X wrong   o changed back   . safe")
    print("  and, for the first X, then -> today")
    for customer in FIRST_ROW:
        marks = "".join(mark(field, Row(customer, date)) for date in DATES)
        line = f"{customer:>5} |{marks}|"
        if "X" in marks:
            first_wrong = Row(customer, DATES[marks.index("X")])
            then, now = then_and_now(field, first_wrong)
            line += f" {then} -> {now}"
        print(line)


def main():
    if FIELD not in list(LAB):
        sys.exit(f"FIELD must be one of {sorted(LAB)}.")
    if not isinstance(THRESHOLD, float) or not 0 < THRESHOLD < 1:
        sys.exit("THRESHOLD must be a share between 0 and 1, such as 0.01.")
    word, reason = verdict(LAB[FIELD], THRESHOLD)
    print(f"Verdict on {FIELD}: {word}")
    print(f"  {reason}")
    print(f"  Threshold: {THRESHOLD:.2%}\n")
    if FIELD in CHANGES:
        show_rates(FIELD, LAB[FIELD])
        print()
        show_rows(FIELD)
    else:
        print("No history, so no rate can be measured.")


# region Data: the lab's counts, and 12 real customers with their history
# Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository,
# https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0.
LAB_ROWS = 44521
LAB_TABLE = [
    # field                 in_model rebuilt leaked differing
    ("country",             True,    False,  97,    53),
    ("is_domestic",         True,    False,  3,     3),
    ("has_returned",        True,    False,  6022,  6022),
    ("loyalty_tier",        True,    False,  18787, 18787),
    ("first_product_price", True,    False,  36022, 14049),
    ("newsletter",          True,    False,  None,  None),
    ("last_active_year",    False,   False,  26662, 26662),
    ("order_count",         True,    True,   31230, 31230),
]
LAB = {
    field: Result(in_model, rebuilt, leaked, differing)
    for field, in_model, rebuilt, leaked, differing in LAB_TABLE
}

# Each customer has a training row on each of these days, from their first on.
DAYS = [
    "2010-03-01", "2010-04-01", "2010-05-01", "2010-06-01", "2010-07-01", "2010-08-01",
    "2010-09-01", "2010-10-01", "2010-11-01", "2010-12-01", "2011-01-01", "2011-02-01",
    "2011-03-01",
]
FIRST_ROW = {
    "12346": "2010-03-01",
    "12370": "2010-03-01",
    "12413": "2010-12-01",
    "12417": "2010-03-01",
    "12422": "2010-03-01",
    "13129": "2010-07-01",
    "13874": "2010-03-01",
    "14610": "2010-08-01",
    "15347": "2010-10-01",
    "16095": "2010-10-01",
    "16836": "2010-06-01",
    "17546": "2010-07-01",
}
DATES = [datetime.fromisoformat(day) for day in DAYS]
ROWS = [
    Row(customer, datetime.fromisoformat(day))
    for customer, first_day in FIRST_ROW.items()
    for day in DAYS
    if day >= first_day
]

# The bridge from a customer to a product.
FIRST_PRODUCT = {
    "12346": "P1",
    "12370": "P2",
    "12413": "P3",
    "12417": "P4",
    "12422": "P5",
    "13129": "P6",
    "13874": "P7",
    "14610": "P8",
    "15347": "P9",
    "16095": "P10",
    "16836": "P11",
    "17546": "P12",
}

# Of several changes between two rows, or after the last, only the latest stays.
HISTORY = [
    # field                 key      time                   value
    ("country",             "12346", "2009-12-14 08:34:00", "United Kingdom"),
    ("country",             "12370", "2010-02-09 09:41:00", "Austria"),
    ("country",             "12370", "2010-12-17 09:38:00", "Austria"),
    ("country",             "12370", "2011-03-10 12:48:00", "Cyprus"),
    ("country",             "12413", "2010-11-02 13:26:00", "Spain"),
    ("country",             "12413", "2011-01-06 16:12:00", "France"),
    ("country",             "12417", "2009-12-06 10:30:00", "Belgium"),
    ("country",             "12417", "2010-10-15 13:57:00", "Belgium"),
    ("country",             "12417", "2011-06-05 15:46:00", "Belgium"),
    ("country",             "12422", "2009-12-18 12:44:00", "Australia"),
    ("country",             "12422", "2010-05-20 17:04:00", "Switzerland"),
    ("country",             "12422", "2010-10-29 12:15:00", "Switzerland"),
    ("country",             "12422", "2011-01-19 09:13:00", "Australia"),
    ("country",             "12422", "2011-09-05 09:48:00", "Australia"),
    ("country",             "13129", "2010-06-28 11:54:00", "United Kingdom"),
    ("country",             "13874", "2009-12-11 13:23:00", "United Kingdom"),
    ("country",             "14610", "2010-07-13 16:06:00", "United Kingdom"),
    ("country",             "15347", "2010-09-28 12:50:00", "United Kingdom"),
    ("country",             "16095", "2010-09-09 16:54:00", "United Kingdom"),
    ("country",             "16836", "2010-05-14 12:52:00", "United Kingdom"),
    ("country",             "17546", "2010-06-11 15:31:00", "United Kingdom"),
    ("is_domestic",         "12346", "2009-12-14 08:34:00", True),
    ("is_domestic",         "12370", "2010-02-09 09:41:00", False),
    ("is_domestic",         "12413", "2010-11-02 13:26:00", False),
    ("is_domestic",         "12417", "2009-12-06 10:30:00", False),
    ("is_domestic",         "12422", "2009-12-18 12:44:00", False),
    ("is_domestic",         "13129", "2010-06-28 11:54:00", True),
    ("is_domestic",         "13874", "2009-12-11 13:23:00", True),
    ("is_domestic",         "14610", "2010-07-13 16:06:00", True),
    ("is_domestic",         "15347", "2010-09-28 12:50:00", True),
    ("is_domestic",         "16095", "2010-09-09 16:54:00", True),
    ("is_domestic",         "16836", "2010-05-14 12:52:00", True),
    ("is_domestic",         "17546", "2010-06-11 15:31:00", True),
    ("has_returned",        "12346", "2010-01-26 17:27:00", True),
    ("has_returned",        "12370", "2010-02-09 09:41:00", False),
    ("has_returned",        "12413", "2010-11-02 13:26:00", False),
    ("has_returned",        "12413", "2011-01-06 16:17:00", True),
    ("has_returned",        "12417", "2010-01-13 09:42:00", True),
    ("has_returned",        "12422", "2009-12-18 12:44:00", False),
    ("has_returned",        "12422", "2010-05-06 10:02:00", True),
    ("has_returned",        "13129", "2010-06-28 11:54:00", False),
    ("has_returned",        "13874", "2009-12-11 13:23:00", True),
    ("has_returned",        "14610", "2010-07-13 16:06:00", False),
    ("has_returned",        "15347", "2010-09-28 12:50:00", False),
    ("has_returned",        "15347", "2010-11-22 11:10:00", True),
    ("has_returned",        "16095", "2010-09-09 16:54:00", False),
    ("has_returned",        "16836", "2010-05-14 12:52:00", False),
    ("has_returned",        "17546", "2010-06-11 15:31:00", True),
    ("loyalty_tier",        "12346", "2009-12-18 10:55:00", "gold"),
    ("loyalty_tier",        "12370", "2010-02-09 09:41:00", "bronze"),
    ("loyalty_tier",        "12370", "2010-03-25 10:28:00", "silver"),
    ("loyalty_tier",        "12370", "2010-12-17 09:38:00", "gold"),
    ("loyalty_tier",        "12413", "2010-11-02 13:26:00", "bronze"),
    ("loyalty_tier",        "12413", "2011-01-06 16:12:00", "silver"),
    ("loyalty_tier",        "12417", "2009-12-10 11:25:00", "silver"),
    ("loyalty_tier",        "12417", "2010-04-01 10:05:00", "gold"),
    ("loyalty_tier",        "12422", "2010-02-14 11:15:00", "silver"),
    ("loyalty_tier",        "12422", "2010-05-06 10:09:00", "gold"),
    ("loyalty_tier",        "13129", "2010-06-28 11:54:00", "bronze"),
    ("loyalty_tier",        "13129", "2010-09-13 13:47:00", "silver"),
    ("loyalty_tier",        "13874", "2009-12-11 13:23:00", "bronze"),
    ("loyalty_tier",        "13874", "2010-03-09 12:25:00", "silver"),
    ("loyalty_tier",        "13874", "2010-07-20 09:52:00", "gold"),
    ("loyalty_tier",        "14610", "2010-07-13 16:06:00", "bronze"),
    ("loyalty_tier",        "14610", "2010-11-09 10:58:00", "silver"),
    ("loyalty_tier",        "15347", "2010-09-28 12:50:00", "bronze"),
    ("loyalty_tier",        "15347", "2010-11-04 15:03:00", "silver"),
    ("loyalty_tier",        "16095", "2010-09-09 16:54:00", "bronze"),
    ("loyalty_tier",        "16836", "2010-05-14 12:52:00", "bronze"),
    ("loyalty_tier",        "16836", "2010-10-29 12:48:00", "silver"),
    ("loyalty_tier",        "17546", "2010-06-11 15:31:00", "bronze"),
    ("first_product_price", "P1",    "2010-02-12 14:58:00", 0.0),
    ("first_product_price", "P1",    "2010-04-12 09:52:00", 4.5),
    ("first_product_price", "P2",    "2010-02-23 11:14:00", 1.65),
    ("first_product_price", "P2",    "2010-03-26 12:23:00", 1.65),
    ("first_product_price", "P2",    "2010-04-30 11:44:00", 1.45),
    ("first_product_price", "P2",    "2010-05-16 15:52:00", 1.65),
    ("first_product_price", "P2",    "2010-06-30 10:20:00", 1.65),
    ("first_product_price", "P2",    "2010-07-28 13:00:00", 1.65),
    ("first_product_price", "P2",    "2010-08-08 11:33:00", 1.65),
    ("first_product_price", "P2",    "2010-09-08 10:06:00", 1.65),
    ("first_product_price", "P2",    "2010-10-18 15:14:00", 1.65),
    ("first_product_price", "P2",    "2010-11-25 11:55:00", 1.65),
    ("first_product_price", "P2",    "2010-12-12 11:23:00", 1.65),
    ("first_product_price", "P2",    "2011-01-24 09:52:00", 1.65),
    ("first_product_price", "P2",    "2011-12-04 10:51:00", 0.39),
    ("first_product_price", "P3",    "2010-02-23 13:21:00", 7.95),
    ("first_product_price", "P3",    "2010-03-28 11:30:00", 7.95),
    ("first_product_price", "P3",    "2010-04-25 13:55:00", 7.95),
    ("first_product_price", "P3",    "2010-06-22 14:23:00", 7.95),
    ("first_product_price", "P3",    "2010-07-29 11:23:00", 7.95),
    ("first_product_price", "P3",    "2010-08-22 11:28:00", 7.95),
    ("first_product_price", "P3",    "2010-09-28 15:26:00", 7.95),
    ("first_product_price", "P3",    "2010-10-29 11:51:00", 6.35),
    ("first_product_price", "P3",    "2010-11-29 10:57:00", 7.95),
    ("first_product_price", "P3",    "2010-12-16 12:42:00", 7.95),
    ("first_product_price", "P3",    "2011-01-31 15:09:00", 7.95),
    ("first_product_price", "P3",    "2011-02-25 11:56:00", 7.95),
    ("first_product_price", "P3",    "2011-12-09 09:38:00", 6.35),
    ("first_product_price", "P4",    "2009-12-01 11:41:00", 2.1),
    ("first_product_price", "P4",    "2010-04-29 14:00:00", 2.1),
    ("first_product_price", "P4",    "2010-06-15 12:14:00", 2.1),
    ("first_product_price", "P4",    "2010-10-26 15:25:00", 2.1),
    ("first_product_price", "P4",    "2010-11-05 09:35:00", 2.1),
    ("first_product_price", "P4",    "2011-01-12 13:40:00", 2.1),
    ("first_product_price", "P4",    "2011-02-18 13:26:00", 2.1),
    ("first_product_price", "P4",    "2011-12-07 12:33:00", 2.1),
    ("first_product_price", "P5",    "2010-02-08 09:38:00", 1.25),
    ("first_product_price", "P5",    "2010-03-31 13:33:00", 1.25),
    ("first_product_price", "P5",    "2010-04-11 13:09:00", 1.25),
    ("first_product_price", "P5",    "2010-05-21 16:45:00", 1.25),
    ("first_product_price", "P5",    "2010-09-21 09:17:00", 1.25),
    ("first_product_price", "P5",    "2010-10-17 12:37:00", 1.25),
    ("first_product_price", "P5",    "2010-11-30 17:43:00", 1.25),
    ("first_product_price", "P5",    "2011-01-21 15:56:00", 1.25),
    ("first_product_price", "P5",    "2011-02-23 10:58:00", 1.25),
    ("first_product_price", "P5",    "2011-11-29 13:46:00", 1.25),
    ("first_product_price", "P6",    "2009-12-01 16:17:00", 1.05),
    ("first_product_price", "P6",    "2010-05-11 15:03:00", 1.05),
    ("first_product_price", "P6",    "2010-06-13 14:40:00", 1.05),
    ("first_product_price", "P6",    "2010-07-19 11:59:00", 1.05),
    ("first_product_price", "P6",    "2010-09-14 14:32:00", 1.05),
    ("first_product_price", "P7",    "2010-02-09 13:18:00", 4.65),
    ("first_product_price", "P7",    "2010-12-23 14:35:00", 4.65),
    ("first_product_price", "P7",    "2011-01-24 12:13:00", 4.65),
    ("first_product_price", "P7",    "2011-02-21 12:38:00", 4.65),
    ("first_product_price", "P7",    "2011-12-05 17:17:00", 9.13),
    ("first_product_price", "P8",    "2010-01-28 09:09:00", 0.85),
    ("first_product_price", "P9",    "2010-02-25 12:18:00", 2.1),
    ("first_product_price", "P9",    "2010-03-31 13:29:00", 2.1),
    ("first_product_price", "P9",    "2010-04-27 10:51:00", 2.1),
    ("first_product_price", "P9",    "2010-05-23 14:04:00", 2.1),
    ("first_product_price", "P9",    "2010-06-24 14:09:00", 2.1),
    ("first_product_price", "P9",    "2010-07-05 14:41:00", 2.1),
    ("first_product_price", "P9",    "2010-08-10 10:05:00", 2.1),
    ("first_product_price", "P9",    "2010-09-29 12:41:00", 2.1),
    ("first_product_price", "P9",    "2010-10-13 09:20:00", 2.1),
    ("first_product_price", "P9",    "2010-11-30 08:58:00", 2.1),
    ("first_product_price", "P9",    "2011-02-22 13:47:00", 2.1),
    ("first_product_price", "P9",    "2011-12-06 11:30:00", 0.79),
    ("first_product_price", "P10",   "2010-07-18 12:20:00", 1.65),
    ("first_product_price", "P10",   "2010-08-25 13:28:00", 1.65),
    ("first_product_price", "P10",   "2010-09-20 14:38:00", 1.65),
    ("first_product_price", "P10",   "2010-10-17 16:08:00", 1.65),
    ("first_product_price", "P10",   "2010-11-30 09:44:00", 1.65),
    ("first_product_price", "P10",   "2011-02-15 11:31:00", 1.65),
    ("first_product_price", "P10",   "2011-10-27 13:43:00", 1.65),
    ("first_product_price", "P11",   "2010-03-28 11:30:00", 3.75),
    ("first_product_price", "P11",   "2010-04-13 14:16:00", 3.75),
    ("first_product_price", "P11",   "2010-05-07 13:01:00", 3.75),
    ("first_product_price", "P11",   "2010-07-27 09:45:00", 3.75),
    ("first_product_price", "P11",   "2010-09-27 16:59:00", 4.14),
    ("first_product_price", "P12",   "2010-02-28 12:50:00", 3.75),
    ("first_product_price", "P12",   "2010-03-31 13:15:00", 0.42),
    ("first_product_price", "P12",   "2010-04-30 13:10:00", 2.95),
    ("first_product_price", "P12",   "2010-05-27 13:25:00", 8.5),
    ("first_product_price", "P12",   "2010-06-30 14:18:00", 85.13),
    ("first_product_price", "P12",   "2010-07-30 16:50:00", 0.85),
    ("first_product_price", "P12",   "2010-08-31 11:04:00", 1868.56),
    ("first_product_price", "P12",   "2010-09-30 12:43:00", 2545.85),
    ("first_product_price", "P12",   "2010-10-28 09:45:00", 1155.6),
    ("first_product_price", "P12",   "2010-11-30 16:01:00", 0.21),
    ("first_product_price", "P12",   "2010-12-23 16:06:00", 0.2),
    ("first_product_price", "P12",   "2011-01-31 14:07:00", 2.95),
    ("first_product_price", "P12",   "2011-02-28 14:48:00", 0.2),
    ("first_product_price", "P12",   "2011-12-09 10:28:00", 224.69),
    ("last_active_year",    "12346", "2010-01-04 09:24:00", 2010),
    ("last_active_year",    "12346", "2011-01-18 10:01:00", 2011),
    ("last_active_year",    "12370", "2010-02-09 09:41:00", 2010),
    ("last_active_year",    "12370", "2011-03-10 12:48:00", 2011),
    ("last_active_year",    "12413", "2010-11-02 13:26:00", 2010),
    ("last_active_year",    "12413", "2011-01-06 16:12:00", 2011),
    ("last_active_year",    "12417", "2010-01-08 10:43:00", 2010),
    ("last_active_year",    "12417", "2011-01-06 17:57:00", 2011),
    ("last_active_year",    "12422", "2010-02-14 11:15:00", 2010),
    ("last_active_year",    "12422", "2011-01-19 09:13:00", 2011),
    ("last_active_year",    "13129", "2010-06-28 11:54:00", 2010),
    ("last_active_year",    "13874", "2010-02-04 18:39:00", 2010),
    ("last_active_year",    "14610", "2010-07-13 16:06:00", 2010),
    ("last_active_year",    "15347", "2010-09-28 12:50:00", 2010),
    ("last_active_year",    "16095", "2010-09-09 16:54:00", 2010),
    ("last_active_year",    "16836", "2010-05-14 12:52:00", 2010),
    ("last_active_year",    "16836", "2011-08-15 12:38:00", 2011),
    ("last_active_year",    "17546", "2010-06-11 15:31:00", 2010),
    ("order_count",         "12346", "2010-01-22 13:30:00", 9),
    ("order_count",         "12346", "2010-03-02 13:08:00", 10),
    ("order_count",         "12346", "2010-06-28 13:53:00", 11),
    ("order_count",         "12346", "2011-01-18 10:01:00", 12),
    ("order_count",         "12370", "2010-02-09 09:41:00", 1),
    ("order_count",         "12370", "2010-03-25 12:10:00", 3),
    ("order_count",         "12370", "2010-12-17 09:38:00", 5),
    ("order_count",         "12370", "2011-10-19 14:51:00", 7),
    ("order_count",         "12413", "2010-11-02 13:26:00", 1),
    ("order_count",         "12413", "2011-01-06 16:12:00", 2),
    ("order_count",         "12413", "2011-10-04 09:00:00", 4),
    ("order_count",         "12417", "2010-01-08 10:43:00", 3),
    ("order_count",         "12417", "2010-03-05 11:56:00", 4),
    ("order_count",         "12417", "2010-04-01 10:05:00", 5),
    ("order_count",         "12417", "2010-06-17 13:06:00", 6),
    ("order_count",         "12417", "2010-07-21 12:31:00", 7),
    ("order_count",         "12417", "2010-09-20 15:31:00", 8),
    ("order_count",         "12417", "2010-10-25 14:27:00", 11),
    ("order_count",         "12417", "2010-12-17 11:51:00", 12),
    ("order_count",         "12417", "2011-01-25 09:11:00", 13),
    ("order_count",         "12417", "2011-12-06 14:52:00", 20),
    ("order_count",         "12422", "2010-02-14 11:15:00", 2),
    ("order_count",         "12422", "2010-04-08 10:40:00", 3),
    ("order_count",         "12422", "2010-05-25 11:28:00", 7),
    ("order_count",         "12422", "2010-07-02 14:41:00", 10),
    ("order_count",         "12422", "2010-09-15 14:29:00", 11),
    ("order_count",         "12422", "2010-10-29 12:15:00", 13),
    ("order_count",         "12422", "2010-11-10 13:19:00", 14),
    ("order_count",         "12422", "2011-01-19 09:13:00", 15),
    ("order_count",         "12422", "2011-09-05 09:48:00", 17),
    ("order_count",         "13129", "2010-06-28 11:54:00", 1),
    ("order_count",         "13129", "2010-09-13 13:47:00", 2),
    ("order_count",         "13874", "2010-02-04 18:39:00", 1),
    ("order_count",         "13874", "2010-03-09 12:25:00", 2),
    ("order_count",         "13874", "2010-04-19 16:09:00", 3),
    ("order_count",         "13874", "2010-05-27 11:28:00", 4),
    ("order_count",         "13874", "2010-07-23 12:59:00", 6),
    ("order_count",         "13874", "2010-12-16 18:20:00", 7),
    ("order_count",         "14610", "2010-07-13 16:06:00", 1),
    ("order_count",         "14610", "2010-11-09 10:58:00", 2),
    ("order_count",         "15347", "2010-09-28 12:50:00", 1),
    ("order_count",         "15347", "2010-11-26 10:25:00", 3),
    ("order_count",         "15347", "2010-12-08 15:25:00", 4),
    ("order_count",         "16095", "2010-09-09 16:54:00", 1),
    ("order_count",         "16836", "2010-05-14 12:52:00", 1),
    ("order_count",         "16836", "2010-10-29 12:48:00", 2),
    ("order_count",         "16836", "2011-10-31 10:05:00", 4),
    ("order_count",         "17546", "2010-06-11 15:31:00", 0),
]
CHANGES = {}
for field, key, time, value in HISTORY:
    change = Change(key, datetime.fromisoformat(time), value)
    CHANGES.setdefault(field, []).append(change)
# endregion

main()

# Written by Proofbox. To change this file, edit its template. Checksum: e72b9bc95a4438ae
