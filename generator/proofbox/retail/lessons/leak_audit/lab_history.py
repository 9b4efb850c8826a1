"""The shop keeps no history, so one is derived from its lines. A blank is never a change."""

import numpy as np
import pandas as pd

from proofbox.retail.labs.dataset import Dataset

PRICE = "first_product_price"
TIERS = {"bronze": 0, "silver": 2, "gold": 5}  # the orders that each needs
UNKNOWN = -1  # the country or first product of a customer who has none


def changes_by_field(dataset: Dataset) -> dict[str, pd.DataFrame]:
    """A field that most of the training rows' customers have no value for is left out."""
    lines, customers = dataset.lines, np.unique(dataset.train.customer)
    values = {
        "has_returned": lines["is_return"].groupby(lines["customer"]).cummax(),
        "last_active_year": lines["time"].dt.year,
    }
    if "invoice" not in dataset.raw.missing:
        values |= _order_counts(lines)
    if (countries(lines)[customers] != UNKNOWN).mean() > 0.5:
        values |= _whereabouts(lines)
    changes = {name: _changes(lines["customer"], lines["time"], v) for name, v in values.items()}
    if (first_products(lines)[customers] != UNKNOWN).mean() > 0.5:
        product = _priced_products(lines)
        changes[PRICE] = _changes(product, lines["time"], lines["price"].where(product >= 0, 0))
    return changes


def countries(lines: pd.DataFrame) -> pd.Series[int]:
    """By customer, any country of theirs."""
    country = lines.get("country", pd.Series(UNKNOWN, lines.index))
    return country.groupby(lines["customer"]).max()


def first_products(lines: pd.DataFrame) -> pd.Series[int]:
    """By customer, the first product among the lines of their first moment."""
    customer, product = lines["customer"], _priced_products(lines)
    is_early = lines["time"] == lines["time"].groupby(customer).transform("first")
    first = product.where(is_early & (product >= 0)).groupby(customer).first()
    return first.fillna(UNKNOWN).astype(product.dtype)


def training_rows(dataset: Dataset) -> pd.DataFrame:
    return pd.DataFrame({"key": dataset.train.customer, "date": dataset.train.cutoff})


def _order_counts(lines: pd.DataFrame) -> dict[str, pd.Series]:
    is_new_order = ~lines["is_return"] & ~lines.duplicated(["customer", "invoice", "is_return"])
    orders = is_new_order.groupby(lines["customer"]).cumsum()
    tier = pd.Series(sum(orders >= least for least in TIERS.values()) - 1)
    return {"order_count": orders, "loyalty_tier": tier}


def _whereabouts(lines: pd.DataFrame) -> dict[str, pd.Series]:
    """A line with no country takes the customer's last, or failing that their first."""
    customer, given = lines["customer"], lines["country"].where(lines["country"] >= 0)
    country = given.groupby(customer).ffill().groupby(customer).bfill().fillna(UNKNOWN)
    return {"country": country, "is_domestic": country == given.mode()[0]}


def _priced_products(lines: pd.DataFrame) -> pd.Series[int]:
    return lines["stock_code"].where(lines["price"].notna(), UNKNOWN)


def _changes(key: pd.Series, time: pd.Series, value: pd.Series) -> pd.DataFrame:
    """The lines on which a key's value differs from its line before.

    A key's first line is kept too, so that a field which never changes is still seen as tracked.
    It precedes all of that key's rows, and so never counts as a leak.
    """
    new = value.astype(np.float64)
    old = new.groupby(key).shift()
    changes = {"key": key, "changed_at": time, "old_value": old, "new_value": new}
    return pd.DataFrame(changes)[old != new]
