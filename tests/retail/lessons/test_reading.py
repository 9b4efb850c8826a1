"""The lessons as a learner reads them."""

import json
import re

import pytest

from proofbox.check.cases import cases_of
from proofbox.course.project import Unit
from shipped import NAMES, printed_by, rendered, unit

PHONE_COLUMNS = 40
VERDICT = re.compile("FAILS|passes|FIRES|quiet|measurably|Verdict|leak|threshold|history")
SNIPPETS = {
    ("freshness", "as-of"): "2011-11-01 00:00:00  11,159.76\n2011-10-25 00:00:00  9,661.10\n",
    ("freshness", "every-lag"): "  3d       1.4       0\n  7d      45.4       1\n",
    ("freshness", "numpy"): "9,661.10, as in the box\n",
    ("versioning", "numpy"): "0.848839, as in the box\n",
    ("leak_audit", "numpy"): "country: 35.04%, as in the box\n",
    ("versioning", "fingerprint"): "da2b1d5c3c14\n",
    ("versioning", "two-bins"): "0.40 -> 0.31 adds 0.0236\n0.60 -> 0.69 adds 0.0130\n",
    ("versioning", "by-hand"): "AP: 0.833\n",
    ("leak_audit", "as-of"): "2010-11-02 known bronze\n2011-01-06 future silver\n",
    ("leak_audit", "leak-rate"): "36 of 117 rows leak\n",
}


@pytest.fixture(scope="module")
def lessons():
    return {name: rendered(unit(name)) for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_every_verdict_fits_a_phone(lessons, name):
    outputs = printed_by(*(case.job().source for case in cases_of(lessons[name].drafts["box"])))
    lines = set(filter(VERDICT.search, "".join(outputs).splitlines()))
    assert len(max(lines, key=len)) <= PHONE_COLUMNS


def test_the_snippets_are_short_and_show_the_boxs_own_data(lessons):
    snippets = {
        (name, draft.name): draft
        for name, lesson in lessons.items()
        for draft in lesson.drafts.values()
        if draft.name != "box"
    }
    assert snippets.keys() == SNIPPETS.keys()
    for key, snippet in snippets.items():
        assert len(snippet.source.splitlines()) < 15
        assert SNIPPETS[key] in printed_by(*snippet.prelude, snippet.source)[-1]


@pytest.mark.parametrize("name", NAMES)
def test_results_that_javascript_has_rewritten_give_the_same_lesson(lessons, name):
    def number(text):
        return int(float(text)) if float(text).is_integer() else float(text)

    def everything(lesson):
        sources = [draft.source for draft in lesson.drafts.values()]
        return lesson.text.html, sources, [each.task for each in lesson.exercises]

    original = lessons[name].unit
    rewritten = json.loads(json.dumps(original.results, sort_keys=True), parse_float=number)
    assert everything(rendered(Unit(original.lesson, rewritten))) == everything(lessons[name])
