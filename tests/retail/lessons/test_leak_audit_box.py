import pytest

from proofbox.render.jinja import Source, render_html
from shipped import run_box, unit, verdict_on


def at_one_threshold(lesson):
    """Fewer settings, for a quicker check."""
    lesson.names["thresholds"] = [lesson.results["threshold"]]
    return lesson


@pytest.mark.parametrize(
    ("field", "threshold", "verdict", "rate"),
    [
        ("country", 0.01, "GO", "Lab: 97 of 44,521 rows leak (0.22%)\n  really differ: 53 "),
        ("country", 0.001, "FIX", "Lab: 97 of"),
        ("is_domestic", 0.01, "GO", "really differ: 3 "),
        ("has_returned", 0.01, "FIX", "Lab: 6,022 of 44,521"),
        ("loyalty_tier", 0.01, "FIX", "Lab: 18,787 of 44,521"),
        ("newsletter", 0.5, "INVESTIGATE", "no rate"),
    ],
)
def test_the_reference_figures(tmp_path, field, threshold, verdict, rate):
    output = run_box("leak_audit", tmp_path, FIELD=f'"{field}"', THRESHOLD=str(threshold)).stdout
    assert output.startswith(f"Verdict on {field}: {verdict}\n")
    assert rate in output


def test_the_box_gives_the_audits_own_verdicts(tmp_path):
    for name, field in unit("leak_audit").results["fields"].items():
        output = run_box("leak_audit", tmp_path, FIELD=f'"{name}"').stdout
        assert output.startswith(f"Verdict on {name}: {field['verdict']}\n")


@pytest.mark.parametrize(
    ("name", "wrong", "offer"),
    [
        ("FIELD", '"contry"', '"country", "is_domestic"'),
        ("FIELD", '["country"]', '"country", "is_domestic"'),
        ("THRESHOLD", '"1%"', "such as 0.01"),
        ("THRESHOLD", "1", "such as 0.01"),
    ],
)
def test_a_wrong_value_gets_the_choices(tmp_path, name, wrong, offer):
    done = run_box("leak_audit", tmp_path, **{name: wrong})
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{name} must be")
    assert offer in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("max(change.time", "min(change.time", "Sample leaked: the box printed 0"),
        ("return then != now", "return leaks(field, row)", "really differ rows: the box printed"),
        ("FIRST_PRODUCT[row.customer] if", '"P1" if', 'FIELD = "first_product_price"'),
        (">= threshold", "> threshold", "verdict(FIELD, "),
        ('"INVESTIGATE", "Untracked', '"GO", "Untracked', "the rebuild has 'INVESTIGATE'"),
        ('"Cyprus")', '"Crete")', "the rebuild has 'Austria -> Cyprus'"),
        ("LAB_ROWS = 44521", "LAB_ROWS = 44520", "Lab rows: the box printed 44,520"),
    ],
)
def test_the_checker_catches_a_broken_box(old, new, complaint):
    assert complaint in verdict_on(at_one_threshold(unit("leak_audit")), old, new)


def test_a_change_right_on_a_rows_date_tells_later_from_not_earlier():
    lesson = unit("leak_audit")
    moves = [each for each in lesson.results["sample"]["changes"]["country"] if each[0] == "12413"]
    moves[-1][1] = "2011-02-01 00:00:00"
    lesson = at_one_threshold(lesson)
    assert verdict_on(lesson) == ""
    assert "12413 marks" in verdict_on(lesson, ")) > row.date", ")) >= row.date")
    assert "really_differs(FIELD, row)" in verdict_on(lesson, "time <= row.date", "time < row.date")


def text_of(lesson):
    stand_ins = {"box": "", "tasks": "", "chart": lambda name, caller: ""}
    page = render_html(Source.of(lesson.lesson.folder / "lesson.md"), lesson.names | stand_ins)
    return " ".join(page.split())


@pytest.mark.parametrize(
    ("sentence", "rerun"),
    [
        ("close enough to keep", {"verdict": "FIX"}),
        ("Only 53 of those rows really differ", {"leaked_rows": 53}),
        ("really differs in 3 rows", {"differing_rows": 3}),
        ("changes for 13 customers", {"changed_keys": 0}),
    ],
)
def test_a_finding_stands_only_while_the_results_hold_it(sentence, rerun):
    assert sentence in text_of(unit("leak_audit"))
    lesson = unit("leak_audit")
    lesson.results["fields"]["country"] |= rerun
    assert sentence not in text_of(lesson)
