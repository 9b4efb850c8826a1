"""What stored results say about the data that made them, and whether that data is public."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from proofbox.plumbing.files import digest
from proofbox.retail.orders import public
from proofbox.retail.orders.ids import Coded
from proofbox.retail.orders.raw import RawLines


def describe(
    raw: RawLines, cleaned: NDArray[np.intp], end: np.datetime64, real_records: bool
) -> dict[str, Any]:
    """`cleaned` lists the raw lines that are kept, sorted. Only those before `end` count."""
    times = raw.time[cleaned]
    lines = cleaned[times < end]
    used = _digest(raw, lines)
    is_public = (
        bool(times[-1] < public.HISTORY_END)
        and (used if end == public.DIGEST_END else _digest(raw, cleaned[times < public.DIGEST_END]))
        == public.DIGEST
    )
    made_up = not is_public and not real_records
    first, last = times[0], times[len(lines) - 1]
    if made_up:  # each of those is the day of one real order
        first, last = first.astype("datetime64[M]"), end - np.timedelta64(1, "D")
    only_if_so = {
        "made_up": made_up,
        "real_records": real_records and not is_public,
        "missing": list(raw.missing),
        "dates_only": raw.dates_only,
    }
    return {
        "name": public.NAME if is_public else raw.settings.name,
        "credit": public.CREDIT if is_public else "",
        "public": is_public,
        "digest": used,
        "currency": public.CURRENCY if is_public else raw.settings.currency,
        "return_rule": raw.return_rule,
        "lines": len(lines),
        "customers": int(np.count_nonzero(np.bincount(raw.customer.codes[lines]))),
        "first_day": str(first.astype("datetime64[D]")),
        "last_day": str(last.astype("datetime64[D]")),
        **{key: value for key, value in only_if_so.items() if value},
    }


def _digest(raw: RawLines, lines: NDArray[np.intp]) -> str:
    """To the second and the millionth, past which a workbook and its export can differ."""
    seconds = (raw.time[lines] + np.timedelta64(500, "ms")).astype("datetime64[s]")
    millionths = np.rint(raw.amount[lines] * 1e6) + 0.0  # no negative zero
    texts = [_text_digest(column, lines) for column in (raw.invoice, raw.customer, raw.stock_code)]
    return digest(seconds.tobytes(), millionths.tobytes(), *texts)


def _text_digest(column: Coded, lines: NDArray[np.intp]) -> str:
    """A blank counts as the empty text, which sorts first."""
    codes = column.codes[lines] + 1
    texts = pa.concat_arrays([pa.array([""], column.names.type), column.names])
    used = np.bincount(codes, minlength=len(texts)) > 0
    names = "\0".join(texts.filter(used).to_pylist())
    return digest(names, np.cumsum(used, dtype=np.int32)[codes].tobytes())
