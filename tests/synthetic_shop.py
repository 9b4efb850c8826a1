"""A seeded, made-up shop whose lines have the public shop's column names."""

import numpy as np
import pandas as pd

COUNTRIES = np.array(["Norway", "Portugal", "Côte d'Ivoire"])


def make_shop(seed=0, customers=300, months=25, start="2022-01-03"):
    """Lines in time order. Ids, invoice numbers and stock codes are easy to search results for."""
    random = np.random.default_rng(seed)
    minutes = months * 30 * 24 * 60
    arrival = random.uniform(0, 0.9, customers) ** 2 * minutes
    stay = np.minimum(random.exponential(minutes, customers), minutes - arrival)
    orders = 1 + random.poisson(random.gamma(1.2, 10, customers) * stay / minutes)
    customer = np.repeat(np.arange(customers), orders)
    minute = (arrival[customer] + random.random(len(customer)) * stay[customer]).astype(int)
    minute[[0, -1]] = 0, minutes
    by_time = np.argsort(minute, kind="stable")
    customer, minute = customer[by_time], minute[by_time]
    is_return = random.random(len(customer)) < 0.12
    number = np.strings.add(np.where(is_return, "C", ""), (88_000_000 + by_time).astype(str))
    moved = (customer % 15 == 0) & (minute > minutes / 2)
    invoice = np.repeat(np.arange(len(customer)), random.integers(1, 7, len(customer)))
    size = len(invoice)
    return pd.DataFrame(
        {
            "Invoice": number[invoice],
            "StockCode": np.strings.add("SKU-", random.integers(100, 300, size).astype(str)),
            "Quantity": random.integers(1, 13, size) * np.where(is_return, -1, 1)[invoice],
            "InvoiceDate": pd.Timestamp(start) + pd.to_timedelta(minute[invoice], "min"),
            "Price": random.integers(20, 2000, size) / 100,
            "Customer ID": (77_000_000 + random.permutation(customers))[customer][invoice],
            "Country": COUNTRIES[(customer + moved) % len(COUNTRIES)][invoice],
        }
    )


def write_lines(lines, path):
    """As CSV, Parquet or a workbook, by the path's ending."""
    writers = {".csv": lines.to_csv, ".parquet": lines.to_parquet, ".xlsx": lines.to_excel}
    writers[path.suffix](path, index=False)
    return path


def write_shop(path, **options):
    return write_lines(make_shop(**options), path)
