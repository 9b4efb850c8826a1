"""The shop keeps no history, so one is derived from its lines."""

import numpy as np
import pandas as pd

from proofbox.retail.labs.shop import Shop

PRICE = "first_product_price"
TIERS = {"bronze": 0, "silver": 2, "gold": 5}  # the orders that each needs


def customer_changes(lines: pd.DataFrame) -> dict[str, pd.DataFrame]:
    customer = lines["customer"]
    is_new_order = ~lines["is_return"] & ~lines.duplicated(["customer", "invoice", "is_return"])
    orders = is_new_order.groupby(customer).cumsum()
    values = {
        "has_returned": lines["is_return"].groupby(customer).cummax(),
        "loyalty_tier": sum(orders >= least for least in TIERS.values()) - 1,
        "order_count": orders,
        "last_active_year": lines["time"].dt.year,
    }
    if "country" in lines:
        home = lines["country"].mode()[0]
        values |= {"country": lines["country"], "is_domestic": lines["country"] == home}
    return {name: _changes(customer, lines["time"], pd.Series(v)) for name, v in values.items()}


def price_changes(lines: pd.DataFrame) -> pd.DataFrame:
    return _changes(lines["stock_code"], lines["time"], lines["price"])


def first_products(lines: pd.DataFrame) -> "pd.Series[int]":
    """By customer, the product on their first line."""
    return lines.groupby("customer")["stock_code"].first()


def training_rows(shop: Shop) -> pd.DataFrame:
    return pd.DataFrame({"key": shop.train.customer, "date": shop.train.cutoff})


def _changes(key: pd.Series, time: pd.Series, value: pd.Series) -> pd.DataFrame:
    """The lines on which a key's value differs from its line before.

    A key's first line is kept too, so that a field which never changes is still seen as tracked.
    It precedes all of that key's rows, and so never counts as a leak.
    """
    new = value.astype(np.float64)
    old = new.groupby(key).shift()
    changes = {"key": key, "changed_at": time, "old_value": old, "new_value": new}
    return pd.DataFrame(changes)[old != new]
