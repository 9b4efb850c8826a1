import random

import pytest
from sklearn.metrics import average_precision_score

from command_line import ROOT
from shipped import run_box, unit, verdict_on, words_of


def test_the_reference_figures():
    output = run_box("versioning")
    for lines in (
        "58 real customers on 2011-11-01",
        "Name check: passes",
        "Fingerprint check: FAILS",
        "served v1: 0.230210 FIRES\n    served v2: 0.183196 FIRES",
        "all 5,722 rows of that date\n    served v1: 0.111034 FIRES",
        "because\n  totals grow as the shop ages",
        "(18 of 58 bought)\n    served v1: 0.838451\n    served v2: 0.848839",
        "Customers whose frequency changes: 15",
    ):
        assert lines in output


def test_a_versioned_name_fails_the_name_check():
    assert "Name check: FAILS" in run_box("versioning", VERSIONED="True")


def test_the_box_and_the_text_tell_one_story():
    output, text = run_box("versioning", CHANGE='"money"'), words_of(unit("versioning"))
    assert "12346    -64.68  77,556.46  0.103 -> 0.168" in output
    assert "to £77,556.46, and their score from 0.103 to 0.168" in text
    assert "(measurably worse)" in output
    assert "Money. Served v2, the old model is measurably worse" in text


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


@pytest.mark.parametrize("score", [0.1234996, 0.1235004, 0.1244996, 0.1245004])
def test_a_score_is_rounded_once(score):
    lesson = unit("versioning")
    lesson.results["sample"]["customers"][0]["scores"]["v1"] = score
    assert verdict_on(lesson) == ""


@pytest.mark.parametrize("extra", [0.0000005, 0.0049996, 0.005, 0.0050004, 1 / 3])
def test_money_is_rounded_once(extra):
    lesson = unit("versioning")
    customer = lesson.results["sample"]["customers"][0]
    customer["invoices"][0]["amount"] = round(customer["invoices"][0]["amount"] + extra, 10)
    customer["money"] = {version: total + extra for version, total in customer["money"].items()}
    assert verdict_on(lesson) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("edge < value", "edge <= value", "under the After"),
        ("len(values), 0.0001)", "len(values), 0.001)", "under the After"),
        ("index > alarm", "index >= alarm", "0.250000 quiet"),
        ("score >= lowest", "score >= lowest - 0.01", "average_precision("),
        (
            "/ len(precisions)",
            "/ len(precisions) + 1e-10",
            "bought for each in CUSTOMERS[CHANGE]]): ",
        ),
        ("if VERSIONED else", "if False else", "Name check: FAILS"),
        ('"passes"', '"passes (never FAILS)"', "never FAILS"),
        ("v1         v2", "v2         v1", "v2         v1"),
        ("alarm above", "alarm below", "alarm below"),
        ("77556.46", "77556.64", "77,556.64"),
        ("0.183262,", "0.183272,", "the box has 0.183272"),
        ("cumcount() + 1", "cumcount() + 2", "trained on b588e8f516fe"),
        ("    0.416\n", "    0.461\n", "the example says '0.461'"),
    ],
)
def test_the_rebuild_catches(old, new, complaint):
    assert complaint in verdict_on(unit("versioning"), old, new)
