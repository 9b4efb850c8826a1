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
    columns |= {key: _for_every_line(lines, key, order) for key in layout.once_per_order}
    subtotal, refund = (np.array(columns.pop(key), float) for key in ("subtotal", "refund"))
    status, cancelled = pc.utf8_lower(columns.pop("status")), columns.pop("cancelled")
    is_void, is_refunded = (
        pc.is_in(status, pa.array(statuses, pa.string()))
        for statuses in (layout.void_statuses, layout.refunded_statuses)
    )
    listed = np.bincount(order, lines["amount"].to_numpy())[order]
    is_discounted = (subtotal >= 0) & (subtotal < listed - HALF_A_CENT)
    paid = np.where(is_discounted, subtotal, listed)
    share_paid = np.divide(paid, listed, np.ones(len(paid)), where=is_discounted)
    columns["amount"] = pc.multiply(lines["amount"], share_paid)
    columns["is_void"] = pc.or_(is_void, cancelled.is_valid())
    # A refund may include shipping and tax, which the lines do not.
    columns["refund"] = np.where(is_refunded, paid, np.minimum(np.nan_to_num(refund), paid))
    return pa.table(columns)


def _for_every_line(lines: pa.Table, key: str, order: NDArray[Any]) -> pa.ChunkedArray:
    """A blank takes the value of another line of its order, wherever that stands."""
    if key not in lines.column_names:
        return pa.nulls(len(lines), pa.string())
    filled = np.flatnonzero(pc.and_(lines[key].is_valid(), lines["invoice"].is_valid()))
    source = np.full(order.max() + 1, -1)
    source[order[filled]] = filled
    return pc.coalesce(lines[key], lines[key].take(pa.array(source[order], mask=source[order] < 0)))


def settle(lines: pa.Table) -> tuple[pa.Table, int]:
    """Void orders go, and a refund becomes a line. Also returns how many lines went.

    Exports of different ages may hold the same order, so the worst news of it counts.
    """
    order = _numbered(lines["invoice"]).astype(np.int64) << 32 | _numbered(lines["time"])
    is_void = np.isin(order, order[np.array(lines["is_void"].fill_null(False))])
    refund = np.array(lines["refund"].fill_null(0))
    refunded = np.flatnonzero((refund > 0) & ~is_void & np.array(lines["customer"].is_valid()))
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
