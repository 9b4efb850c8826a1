"""What may be missing from the evidence that a low leak rate is true: keys, times or names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from proofbox.audit.evidence import Evidence
from proofbox.audit.measure import Measure, RowCounts, Span
from proofbox.audit.names import bare, folded, resembles, some
from proofbox.audit.plan import Field, Plan
from proofbox.audit.times import moment

MANY_FOR_ONE_KEY = 20  # rows
type Gap = tuple[str, str]  # a verdict's case and its reason


@dataclass(frozen=True)
class Facts:
    plan: Plan
    rows: RowCounts
    tracked: Mapping[str, Mapping[str, Span]]  # each history's fields
    evidence: Mapping[str, Evidence]

    def gaps(self, field: Field, measure: Measure) -> Iterator[Gap]:
        yield from self._key_gaps(measure)
        yield from self._time_gaps(measure)
        yield from self._name_gaps(field, measure)

    def leaks(self, measure: Measure, more_rows: int = 0) -> bool:
        return self.plan.is_too_many(measure.leaked_rows + more_rows, self.rows.keyed)

    def _key_gaps(self, measure: Measure) -> Iterator[Gap]:
        rows, evidence, fix = self.rows, self.evidence[measure.history], "Check the key columns"
        if not rows.keyed:
            yield "no_match", f"No training row resolves to a key. {fix}."
        if not measure.keys_match:
            where = f"its changes in [history.{measure.history}]"
            yield "no_match", f"The keys of {where} match no training row. {fix}."
        keyed = rows.keyed - (rows.placeholders if rows.placeholders >= MANY_FOR_ONE_KEY else 0)
        if 2 * keyed <= rows.total:
            real = " other than a placeholder such as 0" if keyed < rows.keyed else ""
            counts = f"Only {keyed:,} of {rows.total:,} rows have a key{real}"
            yield "few_keys", f"{counts}. {fix}, or leave out the rows that have no record."
        at_stake = sum(evidence.rows_at_stake.get(name, 0) for name in (None, *measure.spellings))
        if self.leaks(measure, at_stake):
            others = "If the unmatched keys are other records', leave them out of the export."
            yield "chance_match", f"{evidence.key_fault}. {fix}. {others}"

    def _time_gaps(self, measure: Measure) -> Iterator[Gap]:
        rows, table = self.rows, f"[history.{measure.history}]"
        if self.leaks(measure, unknown := measure.unknown_rows or 0):
            counts = f"{unknown:,} of {rows.keyed:,} rows have no version as early as their date"
            yield "no_version", f"{counts}, so they may leak. Add earlier versions to {table}."
        start = self.evidence[measure.history].tracked_since
        if start and start > rows.earliest:
            times = f"starts at {moment(start)}, after the first row ({moment(rows.earliest)})"
            fix = "If tracking began earlier, set its `tracked_since`."
            yield "not_covered", f"{table} {times}, so it may miss changes. {fix}"
        if self.leaks(measure, rows.future):
            counts = f"{rows.future:,} of {rows.keyed:,} rows are dated after today"
            yield "not_covered", f"{counts}, so no history covers them. Check the date column."

    def _name_gaps(self, field: Field, measure: Measure) -> Iterator[Gap]:
        if blank := [
            n for n in measure.spellings if n in self.evidence[measure.history].blank_fields
        ]:
            found = f"{some(blank)} is empty in every version in [history.{measure.history}]"
            yield "untracked", f"{found}, so no change can show. Export its values."
        audited = {folded(name) for other in self.plan.fields for name in other.source_names}
        others = [
            name
            for name, span in self.tracked[measure.history].items()
            if name not in measure.spellings
            and folded(name) not in audited
            and any(self._continues(own, measure, name, span) for own in field.source_names)
        ]
        if others:
            found = f"[history.{measure.history}] also has {some(others)}, which was not counted"
            fix = "List each spelling in `history_name`, or give it a [[field]] of its own."
            yield "other_spelling", f"{found}. {fix}"

    def _continues(self, own: str, measure: Measure, name: str, span: Span) -> bool:
        """Whether `name` is the field spelt otherwise, or a name like it that took over from it."""
        if bare(name) == bare(own):
            return True
        if not (span.first_line and span.last_change and span.last_change > self.rows.earliest):
            return False
        took_over = span.first_line > (measure.last_change or datetime.min)
        return took_over and (resembles(own, name) or resembles(name, own))
