"""What `lab` says that it read, so that the author can spot a misreading before any fit."""

import pandas as pd

from proofbox.retail.orders.raw import RawLines
from proofbox.wording import counted, listed

LACKS = {"invoice": "invoice numbers", "stock_code": "products", "price": "unit prices"}


def summary(raw: RawLines, lines: pd.DataFrame) -> str:
    invoices = lines.drop_duplicates(["customer", "invoice", "is_return"])
    returns = int(invoices["is_return"].sum())
    first, last = (f"{time:%Y-%m-%d}" for time in lines["time"].iloc[[0, -1]])
    guests = int((raw.customer.codes < 0).sum())
    dropped = {
        "with no customer": guests,
        "found in more than one file or sheet": len(raw.time) - guests - len(lines),
        "of voided or cancelled orders": raw.voided_lines,
    }
    said = [
        *raw.columns_taken,
        f"Found {counted(lines['customer'].nunique(), 'customer')}, "
        f"{counted(len(invoices) - returns, 'order')} and {counted(returns, 'return')}, from "
        f"{first} to {last}{', with no times of day' * raw.dates_only}. "
        f"A return is known by {raw.return_rule}.",
    ]
    if drops := [f"{counted(count, 'line')} {why}" for why, count in dropped.items() if count]:
        said.append(f"Dropped {', '.join(drops)}.")
    if lacks := [LACKS[column] for column in raw.missing]:
        said.append(
            f"With no {listed(lacks, 'or')}, the lessons leave out what needs them. If there "
            f"is such a column, name it under [columns] in proofbox.toml."
        )
    return "\n".join(said)
