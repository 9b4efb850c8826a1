"""The shipped checks notice every slip that any input could reveal."""

import pytest

from proofbox.check.mutants import survivors
from shipped import NAMES, rendered, unit

# A namedtuple's first argument shows only in a record's repr, and no box prints a whole record.
RECORD_NAMES = {
    "freshness": ["Invoice", "Score"],
    "versioning": ["Customer", "Feature", "Lab"],
    "leak_audit": ["Row", "Change", "Result"],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_only_the_names_of_record_types_can_slip_unnoticed(name):
    lesson = rendered(unit(name))
    tried, found = survivors(lesson.boxes, [(each, each.task) for each in lesson.exercises])
    assert tried > 100
    assert [each for each in found if each.changes_output] == []
    assert [each.before for each in found] == list(map(repr, RECORD_NAMES[name]))
