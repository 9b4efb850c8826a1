import pytest


def test_the_minimal_file(folder):
    field = folder.field()
    assert [field[key] for key in ("verdict", "rows", "leaked_rows", "leak_rate")] == [
        "FIX",
        4,
        1,
        0.25,
    ]


def test_a_rate_at_the_threshold_needs_a_fix(folder):
    assert folder.top("threshold = 0.25").ruling() == ("FIX", "leaks")
    assert folder.edit("0.25", "0.26").ruling() == ("GO", "below_threshold")


def test_a_change_at_a_rows_own_moment_is_no_leak(folder):
    assert folder.history("1,country,2024-02-01").ruling() == ("GO", "prescreened")


def test_keys_and_field_names_match_in_any_case_and_padding(folder):
    folder.rows("~Ab~,2024-02-01 12433,2024-02-01")
    folder.history("aB,~COUNTRY,2024-02-02 12433.0,country,2024-02-02")
    assert folder.field()["leaked_rows"] == 2


@pytest.mark.parametrize(
    ("setting", "ruling"),
    [
        ("rebuilt_as_of = true", ("GO", "rebuilt")),
        ("rebuilt_as_of = false", ("FIX", "leaks")),
        ('gated_in = ["serving", "training"]', ("GO", "gated")),
        ('gated_in = "serving"', ("FIX", "half_gated")),
        ('gated_in = ["training", "training"]', ("FIX", "half_gated")),
    ],
)
def test_what_training_does_comes_before_the_rate(folder, setting, ruling):
    assert folder.add(setting).ruling() == ruling


@pytest.mark.parametrize(
    ("name", "content"),
    [("f.txt", "recency\ncountry\n"), ("f.csv", 'recency,"country"'), ("f.json", '["Country"]')],
)
def test_a_feature_list_in_a_file(folder, name, content):
    (folder.path / name).write_text(content)
    assert folder.top(f'features = "{name}"').ruling() == ("FIX", "leaks")
    assert folder.edit('"country"', '"colour"').ruling() == ("GO", "excluded")


@pytest.mark.parametrize("feature", ["contry", "country_FR", "cat__countryFrance"])
def test_a_lookalike_on_the_feature_list_excludes_nothing(folder, feature):
    folder.top(f'features = ["{feature}"]')
    assert folder.ruling() == ("INVESTIGATE", "maybe_excluded")
    assert folder.add(f'features = ["{feature}"]').ruling() == ("FIX", "leaks")
    assert folder.edit(
        f'"customer"\nfeatures = ["{feature}"]', '"customer"\nfeatures = []'
    ).ruling() == ("GO", "excluded")


@pytest.mark.parametrize("name", ["cuontry", "billing_country"])
def test_a_field_misnamed_against_the_feature_list_is_no_go(folder, name):
    assert (
        folder.edit('"country"', f'"{name}"').top('features = ["country"]').field()["verdict"]
        == "INVESTIGATE"
    )


def test_a_misspelled_field_gets_the_near_spellings_and_no_rate(folder):
    field = folder.edit('"country"', '"contry"').field()
    assert (field["verdict"], field["leak_rate"]) == ("INVESTIGATE", None)
    assert "has 'country'" in field["reason"]


def test_every_history_name_must_be_tracked(folder):
    assert folder.clean().add('history_name = ["country", "land"]').ruling()[1] == "untracked"


def test_a_second_spelling_in_the_history_must_be_accounted_for(folder):
    folder.history("1,country,2024-01-01 2,country.,2024-02-15")
    assert folder.ruling() == ("INVESTIGATE", "other_spelling")
    assert folder.add('history_name = ["country", "country."]').ruling() == ("FIX", "leaks")


def test_an_untracked_field_gets_a_loose_bound_that_counts_the_unknown(folder):
    folder.rows("1,2024-02-01 2,2024-02-01 3,2024-02-01 4,2024-02-01").history("")
    folder.table("now.csv", "id,modified 1,2024-01-01 2,2024-05-01 3,")
    folder.add(
        'snapshot = "now"\n[snapshot.now]\nfile = "now.csv"\nkey = "id"\nlast_modified = "modified"'
    )
    field = folder.field()
    assert (field["verdict"], field["loose_bound_rows"]) == ("INVESTIGATE", 3)


@pytest.mark.parametrize(
    "history",
    [
        "x1,country,2024-01-01 x2,country,2024-02-15",
        "x1,country,2024-01-01",
        "1,tier,2024-01-01 1,tier,2024-05-01 x2,country,2024-02-15",
    ],
)
def test_keys_that_match_no_row_give_no_rate(folder, history):
    field = folder.history(history).add('[[field]]\nname = "tier"').field()
    assert (field["verdict"], field["case"], field["leak_rate"]) == (
        "INVESTIGATE",
        "no_match",
        None,
    )


def test_rows_without_a_key_are_left_out_and_counted(folder):
    card = folder.rows("2,2024-02-01 ,2024-02-01 NULL,2024-02-01").card()
    assert (card["rows"]["no_key"], card["fields"]["country"]["leak_rate"]) == (2, 1)
    assert folder.rows(",2024-02-01").ruling() == ("INVESTIGATE", "no_match")


def test_history_that_starts_late(folder):
    folder.history("1,country,2024-02-15").top("threshold = 0.5")
    assert folder.ruling() == ("INVESTIGATE", "not_covered")
    assert folder.in_history("tracked_since = 2024-02-01").ruling() == ("GO", "below_threshold")


def test_any_fields_change_shows_that_the_history_covers_the_rows_unless_a_setting_denies_it(
    folder,
):
    folder.history("9,tier,2020-01-01 1,country,2024-02-15").top("threshold = 0.5")
    assert folder.ruling() == ("GO", "below_threshold")
    assert folder.in_history('tracked_since = "2024-02-02"').ruling()[1] == "not_covered"


@pytest.mark.parametrize(
    ("row", "change"),
    [
        *[("7", "007"), ("c7", "c007"), ("c0", "c000"), ("af", "00af")],
        *[("12433", "12.433"), ("a-b", "ab"), ("josé", "josã©")],
    ],
)
def test_keys_that_match_only_in_part_are_no_go(folder, row, change):
    folder.rows(f"1,2024-02-01 {row},2024-02-01")
    field = folder.history(f"1,country,2024-01-01 {change},country,2024-02-15").field()
    assert (field["verdict"], field["case"]) == ("INVESTIGATE", "in_doubt")
    assert repr(change) in field["reason"]


@pytest.mark.parametrize(("row", "change"), [("ab", "a0b"), ("c1", "c10"), ("1a1", "1a01")])
def test_a_zero_inside_a_key_is_no_padding(folder, row, change):
    folder.rows(f"1,2024-02-01 2,2024-02-01 3,2024-02-01 {row},2024-02-01")
    shared = " ".join(f"{key},country,2024-01-01" for key in (1, 2, 3, row))
    assert folder.history(f"{shared} {change},country,2024-02-15").field()["verdict"] == "GO"


def test_long_ids_that_differ_in_their_last_digit_stay_apart(folder):
    folder.rows("12345678901234567891,2024-02-01 12345678901234567892,2024-02-01")
    assert folder.history("12345678901234567892,country,2024-02-15").field()["leaked_rows"] == 1


def test_a_history_of_bare_dates_cannot_clear_rows_of_the_same_day(folder):
    folder.rows("1,2024-02-01~09:00").history("1,country,2024-02-01")
    assert folder.ruling() == ("INVESTIGATE", "in_doubt")
    assert folder.history("1,country,2024-02-01~08:00").ruling() == ("GO", "prescreened")


@pytest.mark.parametrize(("zone", "leaked"), [("Asia/Tokyo", 1), ("America/New_York", 0)])
def test_times_are_compared_in_the_zone_that_is_set(folder, zone, leaked):
    folder.rows("1,2024-02-01").history("1,country,2024-02-01T00:30:00+01:00")
    assert folder.top(f'time_zone = "{zone}"').field()["leaked_rows"] == leaked
