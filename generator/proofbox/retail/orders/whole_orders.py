"""Exports that say some things once for a whole order: who placed it, and what became of it."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from proofbox.retail.orders.layouts import Layout

HALF_A_CENT = 0.005


def spread_over_lines(lines: pa.Table, layout: Layout) -> pa.Table:
    """Each line gets its order's fields and its share of the discount, `is_void` and `refund`."""
    order = _numbered(lines["invoice"])
    columns = dict(zip(lines.column_names, lines.columns, strict=True))
    for key in layout.once_per_order:
        column = columns.get(key, pa.nulls(len(lines), pa.float64()))
        filled = np.flatnonzero(pc.and_(column.is_valid(), lines["invoice"].is_valid()))
        source = np.full(order.max() + 1, -1)
        source[order[filled]] = filled
        columns[key] = pc.coalesce(
            column, column.take(pa.array(source[order], mask=source[order] < 0))
        )
    amount = columns["amount"].to_numpy()
    listed = np.bincount(order, amount)[order]
    subtotal, refund = (np.array(columns.pop(key), float) for key in ("subtotal", "refund"))
    paid = np.where((subtotal >= 0) & (subtotal < listed - HALF_A_CENT), subtotal, listed)
    status = np.array(pc.utf8_lower(columns.pop("status")).fill_null(""))
    is_cancelled = np.array(columns.pop("cancelled").is_valid())
    # A refund may include shipping and tax, which the lines do not.
    in_part = np.minimum(np.nan_to_num(refund), paid)
    return pa.table(
        columns
        | {
            "amount": pa.array(
                amount * np.divide(paid, listed, np.ones(len(paid)), where=paid < listed),
                from_pandas=True,
            ),
            "is_void": is_cancelled | np.isin(status, layout.void_statuses),
            "refund": np.where(np.isin(status, layout.refunded_statuses), paid, in_part),
        }
    )


def settle(lines: pa.Table) -> tuple[pa.Table, int]:
    """Void orders go, and a refund becomes a line. Also returns how many lines went.

    Exports of different ages may hold the same order, so the worst news of it counts.
    """
    order = _numbered(lines["invoice"]).astype(np.int64) << 32 | _numbered(lines["time"])
    is_void = np.isin(order, order[np.array(lines["is_void"].fill_null(False))])
    refund = np.array(lines["refund"].fill_null(0))
    refunded = np.flatnonzero((refund > 0) & ~is_void)
    largest_first = refunded[np.argsort(-refund[refunded], kind="stable")]
    chosen = largest_first[np.unique(order[largest_first], return_index=True)[1]]
    lines = lines.drop_columns(["is_void", "refund"])
    refunds = (
        lines.take(chosen)
        .drop_columns(["amount", "price", "stock_code"])
        .append_column("amount", pa.array(-refund[chosen]))
        .append_column("is_refund", pa.array(np.ones(len(chosen), bool)))
    )
    settled = pa.concat_tables([lines.filter(~is_void), refunds], promote_options="default")
    return settled, int(is_void.sum())


def _numbered(column: pa.ChunkedArray) -> NDArray[Any]:
    return np.array(pc.index_in(column, pc.unique(column)))
