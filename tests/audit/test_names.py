"""The feature list as evidence, and ids that differ only in case."""

import pytest

from proofbox.plumbing.errors import InputError


@pytest.mark.parametrize(
    "features", [["Column_0", "age"], ["f0", "f1"], ["speed", "height", "age"]]
)
def test_a_list_that_may_not_name_this_tables_features_excludes_nothing(folder, features):
    folder.table("rows.csv", "customer_id,cutoff,age 2,2024-02-01,1").top(f"features = {features}")
    assert folder.ruling() == ("INVESTIGATE", "maybe_excluded")
    assert folder.add("features = []").ruling() == ("GO", "excluded")


@pytest.mark.parametrize("features", [["age", "num__age_squared", "speed"], ["f0"]])
def test_a_list_of_the_rows_columns_is_believed(folder, features):
    folder.table("rows.csv", "customer_id,cutoff,age,f0,country 2,2024-02-01,1,1,FR")
    assert folder.top(f"features = {features}").ruling() == ("GO", "excluded")


@pytest.mark.parametrize("feature", ["LoyaltyTier", "cat__loyalty_tier_gold"])
def test_a_tracked_feature_that_no_field_audits_fails_the_audit(folder, feature):
    folder.history("1,country,2024-01-01 1,loyalty_tier,2024-01-01 1,owner,2024-06-01")
    fields = folder.top(f'features = ["country", "{feature}"]').card()["fields"]
    assert {name: field["case"] for name, field in fields.items()} == {
        "country": "prescreened",
        "loyalty_tier": "unaudited",
    }
    assert folder.add('[[field]]\nname = "loyalty_tier"').card()["passed"]


def test_a_feature_list_as_excel_saves_it(folder):
    (folder.path / "f.txt").write_text("größe\r\ncountry\r\n", "utf-16")
    assert folder.top('features = "f.txt"').ruling() == ("FIX", "leaks")


def test_an_address_is_one_id_in_any_case(folder):
    folder.rows("Al@x.org,2024-02-01 al@x.org,2024-02-01").history("al@x.org,country,2024-06-01")
    assert folder.field()["leaked_rows"] == 2


def test_ids_that_differ_only_in_case_need_the_setting_where_it_matters(folder):
    folder.rows("aB,2024-02-01 Ab,2024-02-01 c,2024-02-01")
    assert folder.history("c,country,2024-01-01").ruling() == ("GO", "prescreened")
    folder.history("aB,country,2024-06-01")
    with pytest.raises(InputError, match=r"rows.csv, .* 'Ab' and 'aB', .* case_sensitive_ids"):
        folder.card()
    assert folder.top("case_sensitive_ids = true").field()["leaked_rows"] == 1
    assert folder.edit("true", "false").field()["leaked_rows"] == 2
