import pytest

from proofbox.check.printed import faults
from proofbox.check.values import differences
from proofbox.figures import Line


def messages(output, *lines):
    return [fault.message for fault in faults(output, lines)]


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("45.4", 45.44),
        ("11,159.76", 11159.7600001),
        ("-0.0037", -0.00371),
        ("−64.68", -64.68),
        ("+0.0016", 0.0016),
        ("41.1%", 0.4112),
        ("0.2", 0.25),
        ("0.3", 0.25),
        ("1.5e-03", 0.00151),
        ("£7", 7),
        ("nan", float("nan")),
    ],
)
def test_a_number_is_right_to_its_printed_digits(printed, value):
    assert messages(f"money: {printed}", Line("money", total=value)) == []


@pytest.mark.parametrize(
    ("printed", "value"),
    [("45.4", 45.46), ("0.0037", -0.0037), ("41.1%", 41.1), ("7", 8), ("nan", 1), ("1,000", 1)],
)
def test_a_wrong_number_is_named_with_both_values(printed, value):
    assert messages(f"money: {printed}", Line("money", total=value)) == [
        f"money total: the box printed {printed}, the rebuild has {value}"
    ]


@pytest.mark.parametrize(
    "output", ["AP 0.5\nand 3 more", "3 seeds\nAP 0.5", "AP 0.5 over 3d", "AP 0.5 (x0.3)"]
)
def test_no_number_goes_unexplained(output):
    (message,) = messages(output, Line("AP", value=0.5))
    assert message.startswith("the box printed 3 in")


def test_digits_inside_a_name_are_not_a_figure():
    assert messages("money_v2 is served\nAP 0.5 for v1", Line("AP", value=0.5)) == []


def test_a_verdict_must_be_there_whole():
    assert messages("name: FAILS", Line("name", verdict="FAIL")) == [
        "name verdict: the box printed ': FAILS', the rebuild has 'FAIL'"
    ]


def test_a_missing_line_is_named_with_its_figures():
    assert messages("tenure", Line("ten", days=3)) == [
        "the box printed no line for 'ten', days = 3"
    ]


def test_swapped_lines_fail():
    assert messages("b 2\na 1", Line("a", n=1), Line("b", n=2))


def test_nested_values_differ_by_name():
    found = differences("arms", {"a": [1.0, 2.0], "b": 1}, {"a": (1.0 + 1e-13, 2.1)}, 1e-12)
    assert list(found) == [("arms.a[1]", "2.0", "2.1"), ("arms.b", "1", "'nothing'")]
    assert list(differences("ap", [1], [1, 2], 0)) == [("ap", "1 items", "2 items")]
