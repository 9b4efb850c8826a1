"""The audit from end to end: load, measure, check, and rule on each field."""

from dataclasses import dataclass

from proofbox.audit.doubts import DOUBTS
from proofbox.audit.load import Loaded
from proofbox.audit.measure import Measure, Measurer, RowCounts
from proofbox.audit.plan import Field, Plan
from proofbox.audit.self_check import self_check
from proofbox.audit.verdicts import Judge, Ruling
from proofbox.tables import connect

# The rulings that rest on finding few leaks.
DOUBTABLE = ("below_threshold", "prescreened", "no_match")


@dataclass(frozen=True)
class Finding:
    ruling: Ruling
    measure: Measure | None  # None if untracked, or if its keys match nothing
    loose_bound: int | None  # rows, for an untracked field with a snapshot


@dataclass(frozen=True)
class Scorecard:
    threshold: float
    rows: RowCounts
    findings: dict[str, Finding]
    tables: list[str]  # what the tables in `sql` hold
    sql: list[str]

    @property
    def passed(self) -> bool:
        return all(finding.ruling.verdict == "GO" for finding in self.findings.values())


def audit(plan: Plan) -> Scorecard:
    with connect() as db:
        loaded = Loaded(db, plan)
        measurer = Measurer(loaded, plan)
        measures = measurer.measures(plan.fields)
        self_check(loaded, plan, measurer.rows, measures)
        untracked = [field for field in plan.fields if field.name not in measures]
        snapshots = dict.fromkeys(field.snapshot for field in untracked if field.snapshot)
        bounds = {snapshot: measurer.loose_bound(snapshot) for snapshot in snapshots}
        judge = Judge(plan, measurer.rows, measurer.tracked)
        rulings = {field: judge.rule(field, measures.get(field.name)) for field in plan.fields}
        rulings |= _doubted(loaded, plan, [f for f in rulings if rulings[f].case in DOUBTABLE])
    findings = {}
    for field, ruling in rulings.items():
        measure = measures.get(field.name)
        bound = bounds[field.snapshot] if field.snapshot and not measure else None
        findings[field.name] = Finding(
            ruling, measure if measure and measure.keys_match else None, bound
        )
    return Scorecard(plan.threshold, measurer.rows, findings, loaded.origins, measurer.sql)


def _doubted(loaded: Loaded, plan: Plan, fields: list[Field]) -> dict[Field, Ruling]:
    """New rulings for the fields that would leak if a doubt came true. Spoils the loaded tables."""
    rulings: dict[Field, Ruling] = {}
    for doubt in DOUBTS:
        open_fields = [field for field in fields if field not in rulings]
        if not open_fields or not (supposed := doubt(loaded)):
            continue
        measurer = Measurer(loaded, plan)
        judge = Judge(plan, measurer.rows, measurer.tracked)
        measures = measurer.measures(open_fields)
        for field in open_fields:
            if judge.leaks(measure := measures[field.name]):
                reason = (
                    f"{measure.leaked_rows:,} of {measurer.rows.keyed:,} rows leak if {supposed}."
                )
                rulings[field] = Ruling("INVESTIGATE", "in_doubt", reason)
    return rulings
