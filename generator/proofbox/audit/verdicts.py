"""From what is known about a field to its verdict. The rules stand in the order they apply."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from proofbox.audit.features import bare, is_listed, lookalikes
from proofbox.audit.measure import Measure, RowCounts, folded
from proofbox.audit.plan import SIDES, Field, Plan
from proofbox.plumbing.errors import near_matches


@dataclass(frozen=True)
class Ruling:
    verdict: Literal["GO", "FIX", "INVESTIGATE"]
    case: str  # names the rule, for programs
    reason: str


@dataclass(frozen=True)
class Judge:
    plan: Plan
    rows: RowCounts
    tracked: Mapping[str, Collection[str]]  # each history table's field names

    def rule(self, field: Field, measure: Measure | None) -> Ruling:
        if self.plan.features is None or is_listed(field, self.plan.features):
            return self._if_used(field, measure)
        similar = lookalikes(field, self.plan)
        if not similar:
            return Ruling("GO", "excluded", "Not on the model's feature list.")
        ruling = self._if_used(field, measure)
        if ruling.verdict == "GO":
            return ruling
        reason = (
            f"Not on the feature list, but that has {_some(similar)}. Under this field, set "
            "`features` to those made from it, or to [] if there are none. "
            f"If the model uses it: {ruling.reason}"
        )
        return Ruling("INVESTIGATE", "maybe_excluded", reason)

    def leaks(self, measure: Measure) -> bool:
        return (
            bool(self.rows.keyed) and measure.leaked_rows / self.rows.keyed >= self.plan.threshold
        )

    def _if_used(self, field: Field, measure: Measure | None) -> Ruling:
        if field.rebuilt_as_of:
            return Ruling(
                "GO", "rebuilt", "Training rebuilds it from history, as of each row's date."
            )
        if field.gated_in:
            return _gated(field)
        if measure is None:
            return self._untracked(field)
        if self.leaks(measure):
            reason = "Rebuild it from history, as of each row's date, on the training side."
            return Ruling("FIX", "leaks", f"At or above the threshold. {reason}")
        return self._unproven(field, measure) or self._clean(measure)

    def _untracked(self, field: Field) -> Ruling:
        where = f"Not in [history.{field.history}]" if field.history else "In no history table"
        reason = f"{where}, and untracked does not mean unchanging."
        for history, names in self.tracked.items():
            near = [match for name in field.source_names for match in near_matches(name, names)]
            if near:
                reason += f" [history.{history}] has {_some(near)}."
        fix = "If the source system tracks it, set `history` and `history_name` to match."
        return Ruling("INVESTIGATE", "untracked", f"{reason} {fix}")

    def _unproven(self, field: Field, measure: Measure) -> Ruling | None:
        table = f"[history.{measure.history}]"
        if not self.rows.keyed:
            reason = "No training row resolves to a key. Check the key columns."
            return Ruling("INVESTIGATE", "no_match", reason)
        if not measure.keys_match:
            reason = f"The keys of its changes in {table} match no training row."
            return Ruling("INVESTIGATE", "no_match", f"{reason} Check the key columns.")
        if measure.tracked_since > self.rows.earliest:
            reason = (
                f"{table} starts at {moment(measure.tracked_since)}, after the first row "
                f"({moment(self.rows.earliest)}), so it may miss changes. If tracking began "
                "earlier, set its `tracked_since`."
            )
            return Ruling("INVESTIGATE", "not_covered", reason)
        if others := self._other_spellings(field, measure):
            reason = (
                f"{table} also has {_some(others)}, which was not counted. "
                "List each spelling in `history_name`, or give it a [[field]] of its own."
            )
            return Ruling("INVESTIGATE", "other_spelling", reason)
        return None

    def _other_spellings(self, field: Field, measure: Measure) -> list[str]:
        audited = {folded(name) for other in self.plan.fields for name in other.source_names}
        own = set(map(bare, field.source_names))
        return [
            name
            for name in self.tracked[measure.history]
            if bare(name) in own and folded(name) not in audited
        ]

    def _clean(self, measure: Measure) -> Ruling:
        if measure.prescreened:
            reason = f"Its last change, at {moment(measure.last_change)}, is after no row's date."
            return Ruling("GO", "prescreened", reason)
        return Ruling("GO", "below_threshold", "Below the threshold.")


def _gated(field: Field) -> Ruling:
    ungated = [side for side in SIDES if side not in field.gated_in]
    if not ungated:
        return Ruling("GO", "gated", "Gated by its own date, in training and in serving.")
    reason = f"Gated by its own date in {field.gated_in[0]} only. Gate it in {ungated[0]} too."
    return Ruling("FIX", "half_gated", reason)


def moment(time: datetime) -> str:
    return time.isoformat(" ").removesuffix(" 00:00:00")


def _some(names: list[str]) -> str:
    return ", ".join(map(repr, names[:3])) + (" and more" if len(names) > 3 else "")
