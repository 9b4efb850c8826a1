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
def test_the_reference_features(tmp_path, lag):
    output = run_box("freshness", tmp_path, LAG=f'"{lag}"').stdout
    assert output.startswith("Customer 12433 on 2011-11-01")
    assert columns(output) == [REFERENCE["0"], REFERENCE[lag]]


def test_the_closing_line_follows_the_arm(tmp_path):
    output = run_box("freshness", tmp_path, LAG='"30d"', AGED="True").stdout
    assert output.endswith("20-seed mean: 0.5452 fresh, 0.5275 aged (measurably worse)\n")


@pytest.mark.parametrize(
    ("name", "wrong", "offer"),
    [
        ("LAG", '"30 days"', '"14d", "30d"'),
        ("LAG", "30", '"14d", "30d"'),
        ("LAG", '["7d"]', '"14d", "30d"'),
        ("AGED", '"yes"', "False or True"),
    ],
)
def test_a_wrong_value_gets_the_choices(tmp_path, name, wrong, offer):
    done = run_box("freshness", tmp_path, **{name: wrong})
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{name} must be")
    assert offer in done.stderr


def test_an_invoice_right_at_the_boundary_tells_less_from_less_or_equal():
    lesson = unit("freshness")
    lesson.results["customer"]["invoices"][-2]["time"] = "2011-10-25 00:00:00"
    assert verdict_on(lesson) == ""
    assert (
        'with LAG = "7d", AGED = False: recency served: the box printed 0.0, the rebuild has 45.42'
    ) in verdict_on(lesson, "invoice.time < moment", "invoice.time <= moment")
    assert "Invoices hidden count: the box printed 0, the rebuild has 1" in verdict_on(
        lesson, "CUTOFF - lag <= invoice.time", "CUTOFF - lag < invoice.time"
    )


def test_a_customer_whom_the_stored_row_has_never_seen():
    lesson = unit("freshness")
    del lesson.results["customer"]["invoices"][:-3]
    assert verdict_on(lesson) == ""
    assert "the rebuild has 'missing'" in verdict_on(lesson, '"missing"', '"-"')


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "invoice.amount for invoice in seen",
            "invoice.amount for invoice in orders",
            "money fresh: the box printed 11,312.16, the rebuild has 11159.76",
        ),
        ("973.69", "973.96", "money fresh: the box printed 11,160.03, the rebuild has 11159.76"),
        ('"60d": 1440', '"60d": 1441', 'LAG = "60d", AGED = False: tenure served: the box printed'),
        ("0.5468", "0.5478", "Lab AP served: the box printed 0.5478, the rebuild has 0.5467"),
        ('"measurably worse"', '"measurably better"', "the rebuild has '(measurably worse)'"),
    ],
    ids=["a dropped return", "an invoice", "one lag only", "a stored score", "a verdict"],
)
def test_the_checker_catches(old, new, complaint):
    assert complaint in verdict_on(unit("freshness"), old, new)
