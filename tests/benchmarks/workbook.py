"""Times reading a workbook of a million invoice lines, against pandas with openpyxl.

python tests/benchmarks/workbook.py [--lines N] [--keep FILE]
"""

import argparse
import os
import random
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd
import xlsxwriter

from proofbox.tables import Column, read_columns

HEADER = "Invoice,StockCode,Description,Quantity,InvoiceDate,Price,Customer ID,Country"
COLUMNS = {
    "invoice": Column(("Invoice",), "key"),
    "stock_code": Column(("StockCode",), "key"),
    "quantity": Column(("Quantity",), "number"),
    "time": Column(("InvoiceDate",), "time"),
    "price": Column(("Price",), "number"),
    "customer": Column(("Customer ID",), "key", blanks=True),
    "country": Column(("Country",), "text"),
}


def invoice_lines(count):
    """Shaped like the shop's: ids mix number and text cells, and some lines have no customer."""
    pick = random.Random(0)
    for line in range(count):
        invoice, product = 489_000 + line // 20, pick.randrange(20_000, 25_000)
        yield (
            f"C{invoice}" if invoice % 50 == 0 else invoice,
            f"{product}A" if product % 8 == 0 else product,
            f"PRODUCT NUMBER {product}",
            pick.randrange(1, 48),
            datetime(2009, 12, 1) + timedelta(minutes=line // 20 * 19),
            pick.randrange(10, 2000) / 100,
            12_000 + invoice * 7919 % 6000 if invoice % 5 else None,
            f"Country {invoice % 40}",
        )


def write_workbook(path, count):
    lines = invoice_lines(count)
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for _ in range(2):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, HEADER.split(","))
            for row in range(1, count // 2 + 1):
                sheet.write_row(row, 0, next(lines))


def timed(title, read):
    started, cpu = time.perf_counter(), time.process_time()
    lines = sum(map(len, read()))
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    print(f"{title:<22}{seconds:7.1f} s {cpu:7.1f} s of CPU {lines:>12,} lines", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="write the workbook here, or use it again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PROOFBOX_CACHE"] = folder
        path = options.keep or Path(folder, "lines.xlsx")
        if not path.exists():
            write_workbook(path, options.lines)
        ours = timed("Proofbox", lambda: read_columns(path, COLUMNS))
        timed("Proofbox, cached", lambda: read_columns(path, COLUMNS))
        theirs = timed(
            "pandas with openpyxl",
            lambda: pd.read_excel(path, sheet_name=None, engine="openpyxl").values(),
        )
    print(f"{theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
