"""A lab rerun cannot leave a false sentence behind."""

import html
import re

import pytest

from proofbox.render.jinja import Source, render_html
from shipped import SHIPPED, unit

GAIN = {"mean": 0.02, "low": 0.01, "high": 0.03, "measurable": True, "seeds_lower": 3}
NOISE = {"mean": 0.0, "low": -0.01, "high": 0.01, "measurable": False, "seeds_lower": 3}


def text_of(lesson):
    stand_ins = {"box": "", "tasks": "", "chart": lambda name, caller: ""}
    page = render_html(Source.of(lesson.lesson.folder / "lesson.md"), lesson.names | stand_ins)
    return " ".join(html.unescape(re.sub("<[^>]+>", "", page)).split())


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


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("freshness", "At every lag up to 30 days, the lab measures no change."),
        ("freshness", "At every lag from 60 days on, the cost is measurable."),
        ("freshness", "At 30 days, stale rows score lower than fresh ones in all 20 seeds"),
        ("freshness", "Take the matched arm at 14 days."),
        ("freshness", "clearly worse than leaving the row alone"),
        ("versioning", "one silent change cost some AP and the other gained some"),
        ("versioning", "With 1, 3 or 6 months of v2, keeping measurably beats dropping."),
        ("versioning", "It is lower in all 20 seeds."),
        ("versioning", "that loss comes from having less data"),
    ],
)
def test_a_finding_stands_only_while_the_results_hold_it(name, sentence):
    assert sentence in text_of(unit(name))
    assert sentence not in text_of(flipped(name, GAIN))


@pytest.mark.parametrize("name", ["freshness", "versioning"])
def test_results_that_are_all_noise_claim_no_effect(name):
    text = text_of(flipped(name, NOISE))
    assert not re.search("measurably (worse|better|beats)|cost is measurable|in all 20", text)


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*/lesson.md")), ids=lambda p: p.parent.name)
def test_no_measured_figure_is_typed_into_a_text(path):
    prose = re.sub(r"{{.*?}}|{%.*?%}|`.*?`", "", path.read_text("utf-8"), flags=re.DOTALL)
    assert set(re.findall(r"(?<!\w)\d[\d.,]*\d%?", prose)) <= {"95%"}
