"""From what is known about a field to its verdict. The rules stand in the order they apply."""

from dataclasses import dataclass
from typing import Literal

from proofbox.audit.features import FeatureList
from proofbox.audit.gaps import Facts
from proofbox.audit.measure import Measure
from proofbox.audit.names import some
from proofbox.audit.plan import SIDES, Field
from proofbox.audit.times import moment
from proofbox.plumbing.errors import near_matches


@dataclass(frozen=True)
class Ruling:
    verdict: Literal["GO", "FIX", "INVESTIGATE"]
    case: str  # names the rule, for programs
    reason: str


@dataclass(frozen=True)
class Judge:
    facts: Facts
    features: FeatureList | None

    def rule(self, field: Field, measure: Measure | None) -> Ruling:
        if self.features is None or self.features.has(field):
            return self._if_used(field, measure)
        doubt = self.features.doubt(field)
        if not doubt:
            return Ruling("GO", "excluded", "Not on the model's feature list.")
        ruling = self._if_used(field, measure)
        if ruling.verdict == "GO":
            return ruling
        reason = (
            f"Not on the feature list, but {doubt}. Under this field, set "
            "`features` to those made from it, or to [] if there are none. "
            f"If the model uses it: {ruling.reason}"
        )
        return Ruling("INVESTIGATE", "maybe_excluded", reason)

    def _if_used(self, field: Field, measure: Measure | None) -> Ruling:
        if field.rebuilt_as_of:
            return Ruling(
                "GO", "rebuilt", "Training rebuilds it from history, as of each row's date."
            )
        if field.gated_in:
            return _gated(field)
        if measure is None:
            return self._untracked(field)
        if self.facts.leaks(measure):
            reason = "Rebuild it from history, as of each row's date, on the training side."
            return Ruling("FIX", "leaks", f"At or above the threshold. {reason}")
        gap = next(self.facts.gaps(field, measure), None)
        return Ruling("INVESTIGATE", *gap) if gap else _clean(measure)

    def _untracked(self, field: Field) -> Ruling:
        where = f"Not in [history.{field.history}]" if field.history else "In no history table"
        reason = f"{where}, and untracked does not mean unchanging."
        for history, names in self.facts.tracked.items():
            near = [*near_matches(name, names) for name in field.source_names]
            if near:
                reason += f" [history.{history}] has {some(near)}."
        fix = "If the source system tracks it, set `history` and `history_name` to match."
        return Ruling("INVESTIGATE", "untracked", f"{reason} {fix}")


def unaudited(history: str, feature: str) -> Ruling:
    reason = f"The model uses {feature!r}, and [history.{history}] tracks this field"
    return Ruling("INVESTIGATE", "unaudited", f"{reason}. Add a [[field]] for it.")


def _clean(measure: Measure) -> Ruling:
    if not measure.prescreened:
        return Ruling("GO", "below_threshold", "Below the threshold.")
    if measure.last_change is None:
        return Ruling("GO", "prescreened", "It never changes.")
    reason = f"Its last change, at {moment(measure.last_change)}, is after no row's date."
    return Ruling("GO", "prescreened", reason)


def _gated(field: Field) -> Ruling:
    ungated = [side for side in SIDES if side not in field.gated_in]
    if not ungated:
        return Ruling("GO", "gated", "Gated by its own date, in training and in serving.")
    reason = f"Gated by its own date in {field.gated_in[0]} only. Gate it in {ungated[0]} too."
    return Ruling("FIX", "half_gated", reason)
