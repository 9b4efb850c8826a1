import pytest

from shipped import run_box, unit, verdict_on


@pytest.mark.parametrize(
    ("field", "threshold", "verdict", "rate"),
    [
        ("country", 0.01, "GO", "44,521 training rows\n  leak: 97 (0.22%)\n  really differ: 53 "),
        ("country", 0.002, "FIX", "  leak: 97 "),
        ("is_domestic", 0.01, "GO", "really differ: 3 "),
        ("has_returned", 0.01, "FIX", "  leak: 6,022 "),
        ("loyalty_tier", 0.01, "FIX", "  leak: 18,787 "),
        ("order_count", 0.01, "GO", "  would leak: 31,230 "),
        ("newsletter", 0.5, "INVESTIGATE", "no rate"),
    ],
)
def test_the_reference_figures(field, threshold, verdict, rate):
    output = run_box("leak_audit", FIELD=f'"{field}"', THRESHOLD=str(threshold))
    assert output.startswith(f"Verdict on {field}: {verdict}\n")
    assert rate in output


def test_the_box_gives_the_audits_own_verdicts():
    for name, field in unit("leak_audit").results["fields"].items():
        output = run_box("leak_audit", FIELD=f'"{name}"')
        assert output.startswith(f"Verdict on {name}: {field['verdict']}\n")


def test_a_customer_whose_country_is_never_given():
    lesson = unit("leak_audit")
    changes = lesson.results["sample"]["changes"]
    changes["country"] = [change for change in changes["country"] if change[0] != "12413"]
    assert verdict_on(lesson) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("change.time > row.date", "change.time >= row.date", "under the After"),
        ("change.time <= row.date", "change.time < row.date", "under the After"),
        ("return any(", "return all(", "leak: 0 "),
        ("return then != now", "return leaks(field, row)", "really differ: 41"),
        ("key = FIRST_PRODUCT[row.customer]", 'key = "P1"', "'  leak: "),
        (">= threshold", "> threshold", "Verdict on colour: FIX"),
        ('"INVESTIGATE", "Untracked', '"GO", "Untracked', "newsletter: INVESTIGATE"),
        ("rows:.2%", "rows:.0%", "97 (0%)"),
        ('verb = "would leak"', 'verb = "leak"', "would leak"),
        ('"Cyprus")', '"Crete")', "Austria -> Cyprus"),
        ("LAB_ROWS = 44521", "LAB_ROWS = 44520", "44,520"),
    ],
)
def test_the_rebuild_catches(old, new, complaint):
    assert complaint in verdict_on(unit("leak_audit"), old, new)
