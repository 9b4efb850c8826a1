import pytest

from shipped import run_box, unit, verdict_on

REFERENCE = {
    "0": ["4.4", "7", "11,159.76", "437.609", "267"],
    "1h": ["4.4", "7", "11,159.76", "437.567", "267"],
    "3d": ["1.4", "7", "11,159.76", "434.609", "267"],
    "7d": ["45.4", "6", "9,661.10", "430.609", "227"],
    "30d": ["22.4", "6", "9,661.10", "407.609", "227"],
}


def columns(output):
    names = ("recency", "frequency", "money", "tenure", "products")
    rows = [line.split()[1:] for line in output.splitlines() if line.startswith(names)]
    return [list(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("lag", REFERENCE)
def test_the_reference_features(lag):
    output = run_box("freshness", LAG=f'"{lag}"')
    assert output.startswith("Customer 12433 on 2011-11-01")
    assert columns(output) == [REFERENCE["0"], REFERENCE[lag]]


def test_the_closing_lines_follow_the_arm():
    output = run_box("freshness", LAG='"30d"', AGED="True")
    assert output.endswith("20-seed mean:\n  0.5452 fresh, 0.5275 aged\n  (measurably worse)\n")


def test_a_lag_of_the_learners_own():
    with pytest.raises(SystemExit, match=r"LAG must be one of .*'14d', '30d'.* add it to HOURS"):
        run_box("freshness", LAG='"45d"')
    output = run_box("freshness", '"0": 0,', '"0": 0, "45d": 45 * 24,', LAG='"45d"')
    assert columns(output)[1] == ["7.4", "6", "9,661.10", "392.609", "227"]
    assert output.endswith("The lab did not try a lag of 45d.\n")


def test_amounts_that_cancel_on_a_rounding_boundary():
    lesson = unit("freshness")
    amounts = [0.1, 77556.465, 0.2, -77556.46, -0.3]
    for invoice, amount in zip(lesson.results["customer"]["invoices"], amounts, strict=False):
        invoice["amount"] = amount
    assert verdict_on(lesson) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("invoice.time < moment", "invoice.time <= moment", "'recency"),
        ("job <= invoice.time", "job < invoice.time", "hidden by the lag: 1'"),
        ("invoice.time < cutoff", "invoice.time <= cutoff", "hidden by the lag: 3'"),
        ("format(invoice.amount,", "format(abs(invoice.amount),", "2011-10-31  7.50'"),
        ("invoice.amount for invoice in seen", "invoice.amount for invoice in orders", "11,312.16"),
        ("{order.number for order in orders}", "orders", "'frequency"),
        ('"missing"', '"-"', "missing'"),
        ("973.69", "973.96", "11,160.03"),
        ('"60d": 1440', '"60d": 1441', "'tenure"),
        ("0.5468", "0.5478", "0.5478 stale"),
        ("[lag].ap:.4f", "[lag].ap:.0f", "1 stale"),
        ('"measurably worse"),', '"measurably better"),', "(measurably worse)"),
        ("(LAG, arm)\n", '(LAG, arm)\n    print("So this lag is harmless.")\n', "harmless"),
    ],
)
def test_the_rebuild_catches(old, new, complaint):
    assert complaint in verdict_on(unit("freshness"), old, new)
