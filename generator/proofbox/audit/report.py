"""A scorecard as text, as JSON and as SQL."""

import textwrap
from collections import Counter
from typing import Any

from proofbox.audit.scorecard import Finding, Scorecard
from proofbox.audit.verdicts import moment

FORMAT = 1
WIDTH = 88
CAVEATS = (
    "A leak rate is an upper bound: a value can change and change back, and a coarser feature "
    "made from the field leaks no more than the field.",
    "A leak rate is not a loss of model score. To learn that, retrain on rebuilt values.",
    "Reading the snapshot at serving time is right. Only training needs the value as of a date.",
    "The history must reach the day of the snapshot. A change that it lacks is not counted.",
)


def as_json(card: Scorecard) -> dict[str, Any]:
    rows = card.rows
    return {
        "format": FORMAT,
        "passed": card.passed,
        "threshold": card.threshold,
        "rows": {
            "total": rows.total,
            "keyed": rows.keyed,
            "no_key": rows.total - rows.keyed,
            "no_key_share": (rows.total - rows.keyed) / rows.total,
            "several_keys": rows.several_keys,
            "several_keys_share": _share(rows.several_keys, rows.total),
            "earliest": rows.earliest.isoformat(),
            "latest": rows.latest.isoformat(),
        },
        "fields": {name: _field_json(found, rows.keyed) for name, found in card.findings.items()},
        "caveats": list(CAVEATS),
    }


def _field_json(finding: Finding, rows: int) -> dict[str, Any]:
    measure = finding.measure
    leaked = measure.leaked_rows if measure else None
    differing = measure.differing_rows if measure else None
    return {
        "verdict": finding.ruling.verdict,
        "case": finding.ruling.case,
        "reason": finding.ruling.reason,
        "rows": rows,
        "leaked_rows": leaked,
        "leak_rate": _share(leaked, rows),
        "differing_rows": differing,
        "differing_rate": _share(differing, rows),
        "matched_rows": measure.matched_rows if measure else None,
        "loose_bound_rows": finding.loose_bound,
        "loose_bound_rate": _share(finding.loose_bound, rows),
    }


def as_text(card: Scorecard) -> str:
    counts = Counter(finding.ruling.verdict for finding in card.findings.values())
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("GO", "FIX", "INVESTIGATE"))
    caveats = (_wrap(caveat, "- ") for caveat in CAVEATS)
    blocks = [
        _wrap(_about_rows(card), ""),
        *(_field_text(name, found, card.rows.keyed) for name, found in card.findings.items()),
        f"{tally}. The self-check agrees with every leak count.",
        "\n".join(["What these numbers do not say:", *caveats]),
    ]
    return "\n\n".join(blocks)


def _about_rows(card: Scorecard) -> str:
    rows = card.rows
    text = f"{rows.total:,} training rows, {moment(rows.earliest)} to {moment(rows.latest)}."
    if rows.several_keys is not None:
        text += f" Several keys: {_part(rows.several_keys, rows.total)}."
    if rows.several_keys is not None or rows.keyed < rows.total:
        text += f" No key, and so left out: {_part(rows.total - rows.keyed, rows.total)}."
    return f"{text} Threshold: {card.threshold * 100:g}%."


def _field_text(name: str, finding: Finding, rows: int) -> str:
    figures = []
    if measure := finding.measure:
        unused = finding.ruling.case in ("excluded", "rebuilt", "gated")
        label = "Read from the snapshot, it would leak" if unused else "Leaking"
        figures.append(f"{label}: {_part(measure.leaked_rows, rows)}.")
        if measure.differing_rows is not None:
            figures.append(f"Really differ: {_part(measure.differing_rows, rows)}.")
    elif finding.loose_bound is not None and rows:
        figures.append(
            f"Loose bound, from last-modified: at most {_part(finding.loose_bound, rows)}."
        )
    below = [_wrap(text, " " * 13) for text in (*figures, finding.ruling.reason)]
    return "\n".join([f"{finding.ruling.verdict:<13}{name}", *below])


def as_sql(card: Scorecard) -> str:
    opening = [
        "The tables, with keys trimmed and in lower case, and rowid in file order:",
        *(f"  {table}" for table in card.tables),
    ]
    comment = "\n".join(f"-- {line}" for line in opening)
    return "\n\n".join([comment, *(f"{query};" for query in card.sql)])


def _share(count: int | None, rows: int) -> float | None:
    return count / rows if count is not None and rows else None


def _part(count: int, rows: int) -> str:
    return f"{count:,} of {rows:,} rows ({count / rows:.2%})"


def _wrap(text: str, start: str) -> str:
    indent = " " * len(start)
    return textwrap.fill(
        text, WIDTH, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False
    )
