import pytest

from proofbox.plumbing.errors import InputError


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[rows]", "treshold = 0.5\n[rows]", "unknown key 'treshold'. Did you mean 'threshold'"),
        ("[rows]", "threshold = 1\n[rows]", "0.01 for 1%"),
        ("[rows]", "threshold = nan\n[rows]", "0.01 for 1%"),
        ("[rows]", "features = []\n[rows]", "feature names"),
        ("[rows]", 'features = "none.txt"\n[rows]', "none.txt"),
        ("[rows]", "format = 2\nnovel = 1\n[rows]", "Upgrade Proofbox"),
        ("[rows]", '[rows]\ntime_zone = "Mars"', "a zone's name"),
        ("[rows]", '[rows]\ndate_order = "uk"', "one of 'dmy'"),
        ("[rows]", "[rows", "not valid TOML"),
        ('date = "cutoff"', "", r"\[rows\] has no `date`"),
        ('date = "cutoff"', 'date = "customer_id"', "names one column twice"),
        ('date = "cutoff"', 'date = "cutof"', "no column 'cutof'. Did you mean 'cutoff'"),
        ('"rows.csv"', '"row.csv"', "no such file. Did you mean 'rows.csv'"),
        ("[history.customer]", "[history]", "without a name"),
        ("[[field]]", "[field]", "double brackets"),
        ("[[field]]", 'old_value = "old"\n[[field]]', "has no `new_value`"),
        ("[[field]]", 'tracked_since = "1/2/24"\n[[field]]', "such as 2011-03-31"),
        ("[[field]]", "tracked_since = 2024-01-01T00:00:00Z\n[[field]]", "has a time zone, but"),
        ("[[field]]", '[[field]]\nname = "country"\n[[field]]', "repeats the name"),
        ("[[field]]", "[[field]]\nthreshold = 0.5", "unknown key 'threshold'"),
        ("[[field]]", '[[field]]\nrebuilt_as_of = "false"', "true or false"),
        ("[[field]]", '[[field]]\ngated_in = "both"', "a list of both"),
        ('history = "customer"', 'history = "custmer"', "Did you mean 'customer'"),
    ],
)
def test_a_fault_in_the_audit_file(folder, old, new, message):
    with pytest.raises(InputError, match=message):
        folder.edit(old, new).card()


@pytest.mark.parametrize(
    ("table", "lines", "message"),
    [
        ("rows", "", "rows.csv has no rows"),
        ("rows", "1,2024-02-01 2,", "rows.csv, column 'cutoff', row 3: the cell is empty"),
        ("rows", "1,01/02/2024", "rows.csv, column 'cutoff', row 2: .* date_order"),
        ("rows", "1.23457E+18,2024-02-01", "column 'customer_id', row 2: .* lost digits"),
        (
            "rows",
            "1,2024-02-01T00:00:00Z",
            "'cutoff', has a time zone, but .*'changed_at', has none",
        ),
        ("history", "1,tier,soon", "history.csv, column 'changed_at', row 2: 'soon'"),
        ("history", "1,country,", "column 'changed_at', row 2: the cell is empty"),
        ("history", ",country,2024-05-01", "column 'customer_id', row 2: the cell is empty"),
        ("history", "1,,2024-05-01", "column 'field', row 2: the cell is empty"),
    ],
)
def test_a_fault_in_a_table(folder, table, lines, message):
    with pytest.raises(InputError, match=message):
        getattr(folder, table)(lines).card()
    assert not (folder.path / "card.json").exists()


@pytest.mark.parametrize("content", ["", "[]", '{"features": ["country"]}'])
def test_a_feature_file_without_a_list_excludes_nothing(folder, content):
    (folder.path / "f.json").write_text(content)
    with pytest.raises(InputError, match=r"f\.json"):
        folder.top('features = "f.json"').card()


def test_a_field_in_two_histories_must_name_one(folder):
    folder.edit('history = "customer"', "").add(
        '[history.other]\nfile = "history.csv"\nkey = "customer_id"\n'
        'field = "field"\nchanged_at = "changed_at"'
    )
    with pytest.raises(InputError, match="several history tables: customer, other"):
        folder.card()
