"""The audit from end to end: load, measure, check, and rule on each field."""

from dataclasses import dataclass, replace

from proofbox.audit.doubts import DOUBTS
from proofbox.audit.evidence import Evidence, gather
from proofbox.audit.features import FeatureList
from proofbox.audit.gaps import Facts
from proofbox.audit.keys import Twins, settle_keys
from proofbox.audit.load import Loaded
from proofbox.audit.measure import Measure, Measurer, RowCounts
from proofbox.audit.plan import Field, Plan
from proofbox.audit.self_check import self_check
from proofbox.audit.verdicts import Judge, Ruling, unaudited
from proofbox.tables import connect, undecided_case

# The rulings that rest on finding few leaks, or few keys that match.
DOUBTABLE = ("below_threshold", "prescreened", "no_match", "chance_match")


@dataclass(frozen=True)
class Finding:
    ruling: Ruling
    measure: Measure | None = None  # None if untracked, or if its keys match nothing
    loose_bound: int | None = None  # rows, for an untracked field with a snapshot


@dataclass(frozen=True)
class Scorecard:
    threshold: float
    rows: RowCounts
    findings: dict[str, Finding]
    features: FeatureList | None
    evidence: dict[str, Evidence]  # for each history
    tables: list[str]  # what the tables in `sql` hold
    sql: list[str]

    @property
    def passed(self) -> bool:
        return all(finding.ruling.verdict == "GO" for finding in self.findings.values())


def audit(plan: Plan) -> Scorecard:
    card, twins = _audit(plan)
    if twins and _results(card) != _results(_audit(replace(plan, case_sensitive_ids=True))[0]):
        place, pair = twins
        raise undecided_case(f"{place},", pair, "the audit file, above [rows]")
    return card


def _audit(plan: Plan) -> tuple[Scorecard, Twins | None]:
    with connect() as db:
        loaded = Loaded(db, plan)
        twins = settle_keys(loaded)
        return _score(loaded, plan), twins


def _score(loaded: Loaded, plan: Plan) -> Scorecard:
    measurer = Measurer(loaded)
    rows, tracked = measurer.rows, measurer.tracked
    evidence = {name: gather(measurer, name) for name in tracked}
    measures = measurer.measures(plan.fields)
    self_check(loaded, plan, rows, measures)
    untracked = [field for field in plan.fields if field.name not in measures]
    snapshots = dict.fromkeys(field.snapshot for field in untracked if field.snapshot)
    bounds = {snapshot: measurer.loose_bound(snapshot) for snapshot in snapshots}
    features = (
        FeatureList(plan.features, plan, loaded.row_titles, tracked) if plan.features else None
    )
    judge = Judge(Facts(plan, rows, tracked, evidence), features)
    rulings = {field: judge.rule(field, measures.get(field.name)) for field in plan.fields}
    rulings |= _doubted(
        loaded, {f: measures[f.name] for f in rulings if rulings[f].case in DOUBTABLE}
    )
    findings = {}
    for field, ruling in rulings.items():
        measure = measures.get(field.name)
        bound = bounds[field.snapshot] if field.snapshot and not measure else None
        findings[field.name] = Finding(
            ruling, measure if measure and measure.keys_match else None, bound
        )
    for name, use in (features.unaudited() if features else {}).items():
        findings[name] = Finding(unaudited(*use))
    return Scorecard(
        plan.threshold, rows, findings, features, evidence, loaded.origins, measurer.sql
    )


def _doubted(loaded: Loaded, fields: dict[Field, Measure]) -> dict[Field, Ruling]:
    """New rulings for the fields that would leak if a doubt came true. Spoils the loaded tables."""
    for name in loaded.histories:
        own = [measure for measure in fields.values() if measure.history == name]
        loaded.keep_only(name, {*measure.spellings for measure in own})
    rulings: dict[Field, Ruling] = {}
    for doubt in DOUBTS:
        open_fields = [field for field in fields if field not in rulings]
        if not open_fields or not (supposed := doubt(loaded)):
            continue
        measurer = Measurer(loaded)
        measures, keyed = measurer.measures(open_fields, differences=False), measurer.rows.keyed
        for field in open_fields:
            count = _may_leak(measures[field.name])
            if count > _may_leak(fields[field]) and loaded.plan.is_too_many(count, keyed):
                reason = f"{count:,} of {keyed:,} rows may leak if {supposed}."
                rulings[field] = Ruling("INVESTIGATE", "in_doubt", reason)
    return rulings


def _may_leak(measure: Measure) -> int:
    return measure.leaked_rows + (measure.unknown_rows or 0)


def _results(card: Scorecard) -> list[object]:
    results: list[object] = [card.rows.keyed]
    for finding in card.findings.values():
        measure = finding.measure and replace(finding.measure, matched_rows=None)
        results += [finding.ruling.verdict, measure, finding.loose_bound]
    return results
