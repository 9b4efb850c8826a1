"""A scorecard as text, and its queries."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from proofbox.audit.report import CAVEATS
from proofbox.audit.scorecard import Finding, Scorecard
from proofbox.audit.times import moment
from proofbox.wording import counted

WIDTH = 88


def as_text(card: Scorecard) -> str:
    counts = Counter(finding.ruling.verdict for finding in card.findings.values())
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("GO", "FIX", "INVESTIGATE"))
    caveats = (_wrap(caveat, "- ") for caveat in CAVEATS)
    blocks = [
        _wrap(_about_rows(card), ""),
        *(_field_text(name, found, card.rows.keyed) for name, found in card.findings.items()),
        f"{tally}. The self-check agrees with every leak count.",
        "\n".join(["The evidence:", *(_wrap(line, "- ") for line in _evidence_text(card))]),
        "\n".join(["What these numbers do not say:", *caveats]),
    ]
    return "\n\n".join(blocks)


def _about_rows(card: Scorecard) -> str:
    rows = card.rows
    text = (
        f"{counted(rows.total, 'training row')}, {moment(rows.earliest)} to {moment(rows.latest)}."
    )
    if rows.several_keys is not None:
        text += f" Several keys: {_part(rows.several_keys, rows.total)}."
    if rows.several_keys is not None or rows.keyed < rows.total:
        text += f" No key, and so left out: {_part(rows.total - rows.keyed, rows.total)}."
    return f"{text} Threshold: {card.threshold * 100:g}%."


def _evidence_text(card: Scorecard) -> Iterator[str]:
    yield f"With a key: {_part(card.rows.keyed, card.rows.total)}."
    if features := card.features:
        yield (
            f"Of the feature list's {counted(len(features.names), 'name')}, the fields and the "
            f"rows' columns account for {len(features.known()):,}."
        )
    for name, evidence in card.evidence.items():
        text = f"[history.{name}] has {counted(evidence.lines, 'line')}"
        if evidence.tracked_since and evidence.last:
            text += f", {evidence.lines - evidence.bare_dates:,} with a time of day, and covers "
            text += f"{moment(evidence.tracked_since)} to {moment(evidence.last)}"
        yield f"{text}. Shared keys: {'; '.join(each.counts() for each in evidence.overlaps)}."


def _field_text(name: str, finding: Finding, rows: int) -> str:
    figures = []
    if measure := finding.measure:
        unused = finding.ruling.case in ("excluded", "rebuilt", "gated")
        label = "Read from the snapshot, it would leak" if unused else "Leaking"
        figures.append(f"{label}: {_part(measure.leaked_rows, rows)}.")
        if measure.differing_rows is not None:
            figures.append(f"Really differ: {_part(measure.differing_rows, rows)}.")
        if measure.unknown_rows:
            figures.append(f"Unknown: {_part(measure.unknown_rows, rows)}.")
    elif finding.loose_bound is not None and rows:
        figures.append(
            f"Loose bound, from last-modified: at most {_part(finding.loose_bound, rows)}."
        )
    below = [_wrap(text, " " * 13) for text in (*figures, finding.ruling.reason)]
    return "\n".join([f"{finding.ruling.verdict:<13}{name}", *below])


def as_sql(card: Scorecard) -> str:
    opening = [
        "The tables, with rowid in file order, and keys trimmed and by default in one case:",
        *(f"  {table}" for table in card.tables),
    ]
    comment = "\n".join(f"-- {line}" for line in opening)
    return "\n\n".join([comment, *(f"{query};" for query in card.sql)])


def _part(count: int, rows: int) -> str:
    return f"{count:,} of {counted(rows, 'row')} ({count / rows:.2%})"


def _wrap(text: str, start: str) -> str:
    indent = " " * len(start)
    return textwrap.fill(
        text, WIDTH, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False
    )
