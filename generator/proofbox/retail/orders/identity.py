"""What stored results say about the data that made them, and whether that data is public."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofbox.plumbing.files import digest
from proofbox.retail.orders import public
from proofbox.retail.orders.raw import Coded, RawLines


def describe(raw: RawLines, cleaned: NDArray[np.intp], end: np.datetime64) -> dict[str, Any]:
    """`cleaned` lists the raw lines that are kept, sorted. Only those before `end` count."""
    times = raw.time[cleaned]
    lines = cleaned[times < end]
    used = _digest(raw, lines)
    is_public = (
        bool(times[-1] < public.HISTORY_END)
        and (used if end == public.DIGEST_END else _digest(raw, cleaned[times < public.DIGEST_END]))
        == public.DIGEST
    )
    return {
        "name": public.NAME if is_public else raw.settings.name,
        "credit": public.CREDIT if is_public else "",
        "public": is_public,
        "digest": used,
        "currency": public.CURRENCY if is_public else raw.settings.currency,
        "return_rule": raw.return_rule,
        "lines": len(lines),
        "customers": int(np.count_nonzero(np.bincount(raw.customer.codes[lines]))),
        "first_day": str(times[0].astype("datetime64[D]")),
        "last_day": str(times[len(lines) - 1].astype("datetime64[D]")),
    }


def _digest(raw: RawLines, lines: NDArray[np.intp]) -> str:
    """To the second and the millionth, past which a workbook and its export can differ."""
    seconds = (raw.time[lines] + np.timedelta64(500, "ms")).astype("datetime64[s]")
    millionths = np.rint(raw.quantity[lines] * raw.price[lines] * 1e6) + 0.0  # no negative zero
    texts = [_text_digest(column, lines) for column in (raw.invoice, raw.customer, raw.stock_code)]
    return digest(seconds.tobytes(), millionths.tobytes(), *texts)


def _text_digest(column: Coded, lines: NDArray[np.intp]) -> str:
    codes = column.codes[lines]
    used = np.bincount(codes, minlength=len(column.names)) > 0
    names = "\0".join(column.names.filter(used).to_pylist())
    return digest(names, np.cumsum(used, dtype=np.int32)[codes].tobytes())
