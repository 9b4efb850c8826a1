import random

import pytest
from sklearn.metrics import average_precision_score

from command_line import ROOT
from shipped import run_box, unit, verdict_on


def test_the_reference_figures(tmp_path):
    output = run_box("versioning", tmp_path).stdout
    for line in (
        "Name check: passes",
        "Fingerprint check: FAILS",
        "served v1: 0.230210 FIRES",
        "served v2: 0.183196 FIRES",
        "Average precision (18 of 58 bought)\n  served v1: 0.838451\n  served v2: 0.848839",
        "Customers whose frequency changes: 15",
    ):
        assert line in output


def test_a_versioned_name_fails_the_name_check(tmp_path):
    assert "Name check: FAILS" in run_box("versioning", tmp_path, VERSIONED="True").stdout


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("CHANGE", 'CHANGE must be "money" or "frequency".\n'),
        ("VERSIONED", "VERSIONED must be False or True.\n"),
    ],
)
def test_a_wrong_value_gets_the_choices(tmp_path, name, message):
    done = run_box("versioning", tmp_path, **{name: '"True"'})
    assert (done.returncode, done.stdout, done.stderr) == (1, "", message)


def test_the_boxs_average_precision_is_scikit_learns_with_ties():
    box, generator = {}, random.Random(0)
    exec((ROOT / "boxes/versioning.py").read_text("utf-8"), box)
    for size in range(1, 60):
        scores = [generator.randrange(5) / 4 for _ in range(size)]
        bought = [1] + [generator.randrange(2) for _ in range(size - 1)]
        expected = average_precision_score(bought, scores)
        assert box["average_precision"](scores, bought) == pytest.approx(expected, abs=1e-12)


def test_scores_that_differ_only_in_late_digits_keep_their_order():
    lesson = unit("versioning")
    buyer, other = (
        next(each for each in lesson.results["sample"]["customers"] if each["label"] == label)
        for label in (1, 0)
    )
    buyer["scores"]["v1"], other["scores"]["v1"] = 0.500000002, 0.500000001
    assert verdict_on(lesson) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("value > edge", "value >= edge", "served v1 PSI: the box printed"),
        ("score >= lowest", "score >= lowest - 0.01", "served v1 AP: the box printed"),
        ("/ len(precisions)", "/ len(precisions) + 1e-10", "column('bought')): the box has 0.83"),
        ("if VERSIONED else", "if False else", "VERSIONED = True: Name check verdict"),
        ("77556.46", "77556.64", "12346 v2: the box printed 77,556.64, the rebuild has 77556.46"),
        ("0.183262,", "0.183272,", "scores('v1')[1]: the box has 0.183272, the rebuild has 0.1832"),
        ("cumcount() + 1", "cumcount() + 2", "trained on column: the box printed"),
    ],
    ids=["bin side", "ties", "1e-10", "a guard", "a value", "a score", "a definition"],
)
def test_the_checker_catches(old, new, complaint):
    assert complaint in verdict_on(unit("versioning"), old, new)
