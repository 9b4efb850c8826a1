import math
import random

import numpy as np
import pytest

from proofbox.check.printed import Fault, compared
from proofbox.check.rounding import saying_nothing
from proofbox.check.values import differences
from proofbox.check.whole_output import WholeOutput
from proofbox.figures import Line, Prints


def messages(output, *lines):
    return [fault.message for fault in compared(output, lines) if isinstance(fault, Fault)]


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


def whole_faults(output, *prints):
    return [fault.output_line for fault in WholeOutput(prints).faults(output)]


def test_prints_states_every_letter():
    wanted = Prints("{name:6}{ap:>{width}.2f}\n", name="AP", ap=np.float64(0.5452), width=5)
    assert whole_faults("AP     0.55\n\n", wanted) == []
    for wrong in ("AP     0.54", "AP    0.545", "AP    0.55", "AUC    0.55", "AP     0.55 ok"):
        assert whole_faults(f"{wrong}\n\n", wanted) == [0]
    assert whole_faults("AP     0.55\n", wanted) == [None]
    assert whole_faults("AP     0.55\n\nmore\n", wanted) == [2]


def test_two_ways_to_add_may_round_apart_only_on_a_boundary():
    pick, apart = random.Random(0), 0
    for _ in range(500):
        amounts = [pick.randrange(-(10**6), 10**6) / 200 for _ in range(30)]
        exact, plain = math.fsum(amounts), np.cumsum(amounts)[-1]
        apart += f"{exact:,.2f}" != f"{plain:,.2f}"
        assert whole_faults(f"{exact:,.2f}\n", Prints("{:,.2f}", plain)) == []
        assert whole_faults(f"{exact + 0.02:,.2f}\n", Prints("{:,.2f}", plain)) == [0]
    assert apart > 20


@pytest.mark.parametrize(
    ("spec", "values", "is_refused"),
    [
        (".0f", [0.5452], True),
        (".0%", [0.42, 0.0022], True),
        (".1f", [0.0022, 0.003, 0.0], True),
        (".1f", [0.0022, 45.4], False),
        (".0f", [45.4, 0.0, 7.0], False),
        ("+.4f", [1e-17], False),
    ],
)
def test_a_number_rounded_to_nothing_fails_in_both_forms(spec, values, is_refused):
    by_line = [n for v in values for n in compared(f"x {v:{spec}}", [Line("x", value=v)])]
    stated = WholeOutput([Prints("{:{}}", value, spec) for value in values]).rounded
    assert any(saying_nothing(by_line)) == any(saying_nothing(stated)) == is_refused


def test_z_says_that_zero_is_meant():
    assert WholeOutput([Prints("{:z.1f}", 0.002)]).rounded == []
