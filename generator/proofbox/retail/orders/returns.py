"""Which lines are returns."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from proofbox.plumbing.errors import InputError
from proofbox.retail.orders.ids import Coded
from proofbox.retail.orders.settings import Settings

type Bools = NDArray[np.bool_]


class Returns(NamedTuple):
    rule: str  # completes "a return is known by ..."
    lines: Bools
    sign: int = 1  # what makes their amounts subtract


def find_returns(
    settings: Settings, invoice: Coded, amount: NDArray[np.float64], known: Bools
) -> Returns:
    """Among the `known` lines."""
    prefix = settings.return_prefix
    by_name = np.array(pc.starts_with(invoice.names, prefix, ignore_case=True), bool)
    prefixed = known & np.append(by_name, False)[invoice.codes]
    by_sign = Returns("a negative amount", known & (amount < 0))
    mostly_positive = np.sign(amount[prefixed]).sum() > 0
    by_prefix = Returns(
        f"an invoice number that starts with {prefix}", prefixed, -1 if mostly_positive else 1
    )
    if settings.returns == "prefix" and not prefixed.any():
        raise InputError(
            f"No invoice number starts with {prefix!r}. In proofbox.toml, mend return_prefix, or "
            f'write returns = "negative" instead.'
        )
    if settings.returns:
        return by_prefix if settings.returns == "prefix" else by_sign
    if not prefixed.any():
        return by_sign if by_sign.lines.any() or not len(invoice.names) else by_prefix
    if not mostly_positive:
        return by_prefix
    if 2 * prefixed.sum() > known.sum():  # no shop takes back more than it sells
        return by_sign
    raise InputError(
        f"Invoices that start with {prefix} would count as returns, but most of their amounts "
        f'are positive. In proofbox.toml, write returns = "prefix" if they are returns, or '
        f'returns = "negative" if they are purchases.'
    )
