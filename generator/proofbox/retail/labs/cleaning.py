"""From a shop's raw lines to the lines that every lab works on."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from proofbox.retail.orders.raw import RawLines


def kept_lines(raw: RawLines) -> NDArray[np.intp]:
    """The places of the lines that have a customer and are no copies, by time and then invoice."""
    kept = np.flatnonzero(raw.customer.codes >= 0)
    kept = kept[~np.isin(kept, _copies(raw, kept))]
    return kept[np.lexsort((raw.invoice.codes[kept], raw.time[kept]))]


def line_table(raw: RawLines, kept: NDArray[np.intp]) -> pd.DataFrame:
    """Customers, invoices, stock codes and countries are codes into the raw lines' names.

    An unknown stock code or country is -1, and an unknown price is NaN.
    """
    columns = {
        "time": raw.time[kept],
        "customer": raw.customer.codes[kept],
        "invoice": raw.invoice.codes[kept],
        "stock_code": raw.stock_code.codes[kept],
        "price": raw.price[kept],
        "amount": raw.amount[kept],
        "is_return": raw.is_return[kept],
    }
    if raw.country is not None:
        columns["country"] = raw.country.codes[kept]
    return pd.DataFrame(columns, copy=False)


def _copies(raw: RawLines, places: NDArray[np.intp]) -> NDArray[np.intp]:
    """Lines that an earlier sheet holds too.

    Matching line by line keeps an invoice whole when a file ends in the middle of it, and the
    customer and day keep apart invoices whose numbers start again each year. Lines with no
    stock code are told apart by their amounts.
    """
    sheets = pd.Series(raw.sheet[places]).groupby(raw.invoice.codes[places])
    shared = places[(sheets.transform("min") < sheets.transform("max")).to_numpy()]
    lines = pd.DataFrame(
        {
            "invoice": raw.invoice.codes[shared],
            "customer": raw.customer.codes[shared],
            "day": raw.time[shared].astype("datetime64[D]"),
            "stock_code": raw.stock_code.codes[shared],
            "amount": raw.amount[shared].round(6) * (raw.stock_code.codes[shared] < 0) + 0.0,
        }
    )
    repeat = lines.assign(sheet=raw.sheet[shared]).groupby(["sheet", *lines.columns]).cumcount()
    return shared[lines.assign(repeat=repeat).duplicated().to_numpy()]
