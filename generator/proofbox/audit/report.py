"""A scorecard as JSON."""

from typing import Any

from proofbox.audit.evidence import Evidence
from proofbox.audit.scorecard import Finding, Scorecard

FORMAT = 1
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
        "evidence": {
            "features": card.features
            and {"listed": len(card.features.names), "known": len(card.features.known())},
            "histories": {name: _history_json(found) for name, found in card.evidence.items()},
        },
        "caveats": list(CAVEATS),
    }


def _history_json(evidence: Evidence) -> dict[str, Any]:
    return {
        "lines": evidence.lines,
        "bare_dates": evidence.bare_dates,
        "tracked_since": evidence.tracked_since and evidence.tracked_since.isoformat(),
        "last_line": evidence.last and evidence.last.isoformat(),
        "joins": [
            {"keys": each.ours, "other_keys": each.theirs, "shared_keys": each.shared}
            for each in evidence.overlaps
        ],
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
        "unknown_rows": measure.unknown_rows if measure else None,
        "loose_bound_rows": finding.loose_bound,
        "loose_bound_rate": _share(finding.loose_bound, rows),
    }


def _share(count: int | None, rows: int) -> float | None:
    return count / rows if count is not None and rows else None
