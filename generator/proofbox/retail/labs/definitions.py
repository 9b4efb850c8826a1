"""The features that are running totals. Each gives a customer's total after each line it counts.

The versioning lesson shows and fingerprints the bodies of the versioned ones. pandas' grouped
sums are compensated, and the models react to their last bit.
"""

from collections.abc import Callable

from pandas import DataFrame, Series

type Definition = Callable[[DataFrame], Series]


def money_v1(lines: DataFrame) -> Series:
    return lines.groupby("customer").amount.cumsum()


def money_v2(lines: DataFrame) -> Series:
    bought = lines[~lines.is_return]
    return bought.groupby("customer").amount.cumsum()


def frequency_v1(lines: DataFrame) -> Series:
    bought = lines[~lines.is_return]
    orders = bought.drop_duplicates(["customer", "invoice"])
    return orders.groupby("customer").cumcount() + 1


def frequency_v2(lines: DataFrame) -> Series:
    bought = lines[~lines.is_return]
    dated = bought.assign(day=bought.time.dt.normalize())
    days = dated.drop_duplicates(["customer", "day"])
    return days.groupby("customer").cumcount() + 1


def line_count(lines: DataFrame) -> Series:
    return lines.groupby("customer").cumcount() + 1


def return_lines(lines: DataFrame) -> Series:
    return line_count(lines[lines.is_return])


def purchase_lines(lines: DataFrame) -> Series:
    return line_count(lines[~lines.is_return])


def products(lines: DataFrame) -> Series:
    bought = lines[~lines.is_return & (lines.stock_code >= 0)]
    return line_count(bought.drop_duplicates(["customer", "stock_code"]))
