"""A lab rerun cannot leave a false sentence behind."""

import re

import pytest

from proofbox.wording import interval, signed
from shipped import SHIPPED, unit, words_of

GAIN = {"mean": 0.02, "low": 0.01, "high": 0.03, "measurable": True, "seeds_lower": 3}
NOISE = {"mean": 0.0, "low": -0.01, "high": 0.01, "measurable": False, "seeds_lower": 3}
FINDINGS = {
    "freshness": [
        "At every lag up to 30 days, the lab measures no change.",
        "At every lag from 60 days on, the cost is measurable.",
        "At 30 days, stale rows score lower than fresh ones in all 20 seeds",
        "Take the matched arm at 14 days.",
        "Ageing is clearly worse than leaving the row alone",
    ],
    "versioning": [
        "one silent change cost some AP and the other gained some",
        "With 1, 3 or 6 months of v2, keeping measurably beats dropping.",
        "It is lower in all 20 seeds.",
        "that loss comes from having less data",
    ],
}


def flipped(name, to):
    """The lesson after a rerun in which every change came out as `to`."""

    def flip(value):
        if isinstance(value, dict):
            if "measurable" in value:
                value.update(to, seeds_higher=17)
            for item in value.values():
                flip(item)

    lesson = unit(name)
    flip(lesson.results)
    return lesson


@pytest.mark.parametrize("name", FINDINGS)
def test_a_finding_stands_only_while_the_results_hold_it(name):
    now, rerun = words_of(unit(name)), words_of(flipped(name, GAIN))
    assert [each for each in FINDINGS[name] if each not in now or each in rerun] == []


@pytest.mark.parametrize("name", FINDINGS)
def test_results_that_are_all_noise_claim_no_effect(name):
    text = words_of(flipped(name, NOISE))
    assert not re.search("measurably (worse|better|beats)|cost is measurable|in all 20", text)


@pytest.mark.parametrize(
    ("sentence", "rerun"),
    [
        ("close enough to keep", {"verdict": "FIX"}),
        ("In 44 of those rows the country changed back", {"leaked_rows": 53}),
        ("really differs in 3 rows", {"differing_rows": 3}),
        ("changes for 13 customers", {"changed_keys": 0}),
    ],
)
def test_what_is_said_of_the_country(sentence, rerun):
    assert sentence in words_of(unit("leak_audit"))
    lesson = unit("leak_audit")
    lesson.results["fields"]["country"] |= rerun
    assert sentence not in words_of(lesson)


def test_drift_is_put_down_to_age_only_if_it_grows_every_month():
    assert "Totals grow as a shop ages" in words_of(unit("versioning"))
    lesson = unit("versioning")
    lesson.results["changes"]["money"]["guards"]["a"]["psi"].reverse()
    assert "Totals can grow as a shop ages" in words_of(lesson)


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*/lesson.md")), ids=lambda p: p.parent.name)
def test_no_measured_figure_is_typed_into_a_text(path):
    prose = re.sub(r"```.*?```|{{.*?}}|{%.*?%}|`.*?`", "", path.read_text("utf-8"), flags=re.DOTALL)
    assert set(re.findall(r"(?<!\w)\d[\d.,]*\d%?", prose)) <= {"95%"}


def test_rounding_keeps_a_figure_on_its_side_of_zero():
    assert [signed(value) for value in (-0.00003, 0.0, 0.00003)] == ["−0.0000", "0.0000", "+0.0000"]
    near = {"mean": 0.0012, "low": -0.00003, "high": 0.0024}
    assert interval(near) == "+0.00120 (interval −0.00003 to +0.00240)"
    assert interval(near | {"low": 0}) == "+0.0012 (interval 0.0000 to +0.0024)"
