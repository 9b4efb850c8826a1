"""Tables that fail to line up get no GO, and honest ones that look a little like them keep it."""

import pytest

GO = ("GO", "below_threshold")
CHANCE = ("INVESTIGATE", "chance_match")
IN_DOUBT = ("INVESTIGATE", "in_doubt")
BRIDGE = 'bridge = { file = "bridge.csv", parent = "a", child = "b" }'
IDENTITY = '[identity]\nfile = "map.csv"\nid = "a"\nkey = "b"'
HUNDRED = range(1, 101)


def each(pattern, *runs):
    return " ".join(pattern.format(key) for run in runs for key in run)


def keyed(folder, rows, early, late):
    """Rows for some keys, and changes before and after them for others."""
    history = each("{},country,2020-01-01", early), each("{},country,2024-06-01", late)
    return folder.rows(each("{},2024-01-01", rows)).history(" ".join(history))


def written(pattern, keys=HUNDRED):
    return [pattern.format(key) for key in keys]


@pytest.mark.parametrize(
    ("rows", "early", "late"),
    [
        pytest.param(HUNDRED, [1], written("C{}"), id="a prefix"),
        pytest.param([1, 2], [1], ["C2"], id="a prefix, in a tiny table"),
        pytest.param(HUNDRED, HUNDRED, written("C{}"), id="after a migration"),
        pytest.param(HUNDRED, HUNDRED, written("u{}@x.org"), id="to addresses"),
        pytest.param(HUNDRED, range(1, 9), range(5001, 5101), id="renumbered"),
        pytest.param(written("1x{:03}"), written("1x{:03}"), written("1x{:03}aaa"), id="longer"),
        pytest.param(
            [*range(1, 6), *written("C{}", range(6, 1000))], range(1, 6), range(6, 1000), id="rows"
        ),
    ],
)
def test_keys_that_match_by_chance(folder, rows, early, late):
    assert keyed(folder, rows, early, late).ruling() == CHANCE


@pytest.mark.parametrize(
    ("rows", "early", "late"),
    [
        pytest.param(range(1000), [1], [2], id="few ever change"),
        pytest.param(range(1000), [1], [2, *range(2000, 2005)], id="and most of those are new"),
        pytest.param(range(200), range(200), [2, *range(200, 900)], id="many new records"),
        pytest.param(range(0, 9000, 10), [0], range(3, 9000, 201), id="a sample, and few change"),
        pytest.param(
            written("u{}@x.org", range(300)),
            written("u{}@x.org"),
            written("u{}@x.org", range(299, 600)),
            id="addresses",
        ),
    ],
)
def test_keys_that_line_up(folder, rows, early, late):
    assert keyed(folder, rows, early, late).ruling() == GO


def test_the_evidence_is_shown(folder, capsys):
    card = (
        folder.rows("1,2024-02-01 2,2024-02-01 3,2024-02-01")
        .top('features = ["country", "age"]')
        .card()
    )
    assert card["evidence"] == {
        "features": {"listed": 2, "known": 1},
        "histories": {
            "customer": {
                "lines": 2,
                "bare_dates": 2,
                "tracked_since": "2024-01-01T00:00:00",
                "last_line": "2024-02-15T00:00:00",
                "joins": [{"keys": 3, "other_keys": 2, "shared_keys": 2}],
            }
        },
    }
    said = " ".join(capsys.readouterr().out.split())
    assert "Shared keys: 2, of 3 in the rows and 2 in the history." in said


@pytest.mark.parametrize("first_child", [1, 100])
def test_a_bridge_the_wrong_way_round(folder, first_child):
    children = range(first_child, first_child + 500)
    links = " ".join(f"{child % 100 + 1},{child}" for child in children)
    keyed(folder, HUNDRED, children[:300], children[300:]).in_history(BRIDGE)
    assert folder.table("bridge.csv", f"b,a {links}").ruling() == IN_DOUBT
    assert folder.table("bridge.csv", f"a,b {links}").ruling() == ("FIX", "leaks")


def test_a_bridge_to_other_children(folder):
    keyed(folder, HUNDRED, ["T1"], written("{}")).in_history(BRIDGE)
    assert folder.table("bridge.csv", "a,b " + each("{0},T{0}", HUNDRED)).ruling() == CHANCE


@pytest.mark.parametrize("nobody", ["", "0", "NA"])
def test_rows_that_mostly_have_no_key(folder, nobody):
    assert keyed(folder, [1, *[nobody] * 30], [1], []).ruling() == ("INVESTIGATE", "few_keys")


def test_ids_that_mostly_resolve_to_no_key(folder):
    keyed(folder, "uvw", [1, 2], []).table("map.csv", "a,b u,1").add(IDENTITY)
    assert folder.ruling() == ("INVESTIGATE", "few_keys")
    assert folder.table("map.csv", "a,b u,1 v,2").ruling() == ("GO", "prescreened")


def test_na_is_a_key_where_the_history_has_it(folder):
    assert keyed(folder, ["NA", "EU"], ["EU"], ["NA"]).field()["leak_rate"] == 0.5
    keyed(folder, "uv", ["EU"], ["NA"]).table("map.csv", "a,b u,NA v,EU").add(IDENTITY)
    assert folder.field()["leak_rate"] == 0.5


def test_a_history_of_bare_dates_is_not_hidden_by_a_timed_line(folder):
    folder.rows("1,2024-02-01~09:00").history("1,country,2024-02-01 1,country,2020-01-01~10:00")
    assert folder.ruling() == IN_DOUBT


def test_a_bare_date_in_any_zone(folder):
    folder.rows("1,2024-02-01T09:00:00Z").history("1,country,2024-02-01T00:00:00+01:00")
    assert folder.ruling() == IN_DOUBT
    folder.rows("1,2024-02-01T00:00:00Z").history("1,country,2024-02-01")
    assert folder.in_history('time_zone = "Asia/Tokyo"').ruling() == IN_DOUBT


@pytest.mark.parametrize(
    ("change", "row", "verdict"),
    [
        ("09:00", "09:30", "INVESTIGATE"),
        ("09:05", "09:05:30", "INVESTIGATE"),
        ("09:05", "09:06", "GO"),
        ("09:05:10", "09:05:30", "GO"),
    ],
)
def test_times_that_were_cut_to_the_hour_or_minute(folder, change, row, verdict):
    days = range(10, 25)
    folder.rows(each(f"{{0}},2024-02-{{0}}~{row}", days))
    folder.history(each(f"{{0}},country,2024-02-{{0}}~{change}", days))
    assert folder.field()["verdict"] == verdict


@pytest.mark.parametrize(
    ("title", "clock", "ruling"),
    [
        ("Time", "14:00", ("FIX", "leaks")),
        ("Uhrzeit", "14:00", IN_DOUBT),
        ("Time", "1400", IN_DOUBT),
        ("loaded_at", "2024-06-01~14:00", ("GO", "prescreened")),
    ],
)
def test_the_time_of_day_in_another_column(folder, title, clock, ruling):
    lines = f"customer_id,field,changed_at,{title} 1,country,2024-02-01,{clock}"
    assert folder.table("history.csv", lines).ruling() == ruling


@pytest.mark.parametrize(("time", "verdict"), [("01:10", "INVESTIGATE"), ("02:10", "GO")])
def test_the_hour_that_comes_twice(folder, time, verdict):
    folder.rows(f"1,2024-10-27~{time}").history("1,country,2024-10-27T00:40:00Z")
    assert folder.top('time_zone = "Europe/London"').field()["verdict"] == verdict


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Tokyo"])
def test_the_ends_of_the_calendar(folder, zone):
    folder.history("1,country,0001-01-01 2,country,9999-12-31~23:59:59")
    folder.top(f'time_zone = "{zone}"').in_history("tracked_since = 0001-01-01")
    assert folder.field()["leaked_rows"] == 2


def test_times_that_cannot_be_real(folder):
    assert folder.history("1,country,1970-01-20~17:00:05").ruling() == IN_DOUBT
    assert folder.clean().rows("1,2567-02-01").ruling() == ("INVESTIGATE", "not_covered")


def test_equal_values_are_no_change_but_two_blanks_are_unknown(folder):
    folder.in_history('old_value = "old"\nnew_value = "new"')
    start = "customer_id,field,changed_at,old,new 1,country,2024-01-01,a,b 2,country,2024-06-01"
    for values, verdict in {"a,a": "GO", ",": "INVESTIGATE", "NULL,NULL": "INVESTIGATE"}.items():
        field = folder.table("history.csv", f"{start},{values}").field()
        assert (field["verdict"], field["leaked_rows"]) == (verdict, 0)


@pytest.mark.parametrize("name", ["Country__c", "billing_country"])
def test_a_field_that_was_renamed(folder, name):
    late = f"1,country,2024-01-01 2,{name},2024-06-01"
    assert folder.history(late).ruling() == ("INVESTIGATE", "other_spelling")
    assert folder.history(f"{late} 2,{name},2023-01-01").ruling() == ("GO", "prescreened")
