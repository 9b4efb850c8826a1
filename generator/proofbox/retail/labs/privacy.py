"""The ids that results may show: the real ones for the public shop, else running numbers.

The numbers count only the records that one lesson shows, in an order that owes nothing to the
real ids. So they cannot be turned back, and they say nothing of how many others there are.
"""

import sys
from collections.abc import Iterable

import numpy as np

from proofbox.retail.labs.dataset import Dataset


def customer_ids(dataset: Dataset, customers: Iterable[int]) -> dict[int, str]:
    """Each customer's shown id, in the order to list them in. Any other order may betray the ids.

    Public customers go by id. Private ones go by most lines, then by first appearance.
    """
    codes = sorted(map(int, customers))
    if dataset.data["public"]:
        return {code: dataset.raw.customer.names[code].as_py() for code in codes}
    theirs = dataset.lines["customer"][dataset.lines["customer"].isin(codes)].to_numpy()
    _, first_lines, counts = np.unique(theirs, return_index=True, return_counts=True)
    return _running(theirs[first_lines[np.lexsort((first_lines, -counts))]])


def invoice_ids(dataset: Dataset, invoices: Iterable[int]) -> dict[int, str]:
    """Each invoice's shown number. Private ones count up in the order given."""
    codes = dict.fromkeys(map(int, invoices))
    if dataset.data["public"]:
        return {code: dataset.raw.invoice.names[code].as_py() for code in codes}
    return _running(codes)


def announce(dataset: Dataset, lesson: str, records: str) -> None:
    """Tell the author of a private shop which of its records they are about to publish."""
    if dataset.data.get("real_records"):
        print(
            f"The {lesson} box and its stored results will show {records}. "
            f"Customer ids and invoice numbers are replaced by running numbers.",
            file=sys.stderr,
        )


def _running(codes: Iterable[int]) -> dict[int, str]:
    return {int(code): str(number) for number, code in enumerate(codes, 1)}
