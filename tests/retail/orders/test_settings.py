import pytest

from proofbox.plumbing.errors import InputError
from proofbox.retail.orders.settings import Settings, read_settings


@pytest.fixture
def read(tmp_path):
    def written(text):
        (tmp_path / "proofbox.toml").write_text(text, "utf-8")
        return read_settings(tmp_path / "proofbox.toml")

    return written


def test_an_empty_file_is_the_defaults(read):
    assert read("") == read_settings(None) == Settings()


def test_lags_are_sorted_and_start_at_0(read):
    assert read('lags = ["2d", "36h", "2d"]').lags == ("0", "36h", "2d")
    assert read('lags = ["7d", 0]').lags == ("0", "7d")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("horizon = 30", "unknown key 'horizon'. Did you mean 'horizon_days'"),
        ("[colums]", "Did you mean 'columns'"),
        ("[shop]", "belong here are name, currency"),
        ('[columns]\ncustmer = "Buyer"', "unknown key 'custmer'. Did you mean 'customer'"),
        ('[columns]\ncurrency = "€"', r"has currency under \[columns\]. Move it"),
        ("[columns]\ncustomer = 3", r"\[columns\] has customer = 3"),
        ('[columns]\nprice = "Sum"\nquantity = "sum"', "both price and quantity the column"),
        ('columns = "a"', r"\[columns\] must be a table"),
        ('horizon_days = "30"', "a whole number from 1 to 365"),
        ("horizon_days = true", "a whole number from 1 to 365"),
        ("horizon_days = 0", "a whole number from 1 to 365"),
        ('lags = "7d"', "Write it as a list"),
        ("lags = [7]", "'7', which is not a lag"),
        ('lags = ["400d"]', "'400d', which is not a lag"),
        ('lags = ["24h", "1d"]', "'24h' and '1d', which are the same"),
        ('lags = ["0"]', "needs 1 to 19 lags"),
        ('date_order = "dym"', "one of 'dmy', 'mdy', 'ymd'"),
        ('decimal = ";"', "one of '.', ','"),
        ('returns = "negative"\nreturn_prefix = "R"', "Remove one"),
        ('return_prefix = ""', "Write it as one line of text"),
        (r'name = "two\nlines"', "Write it as one line of text"),
        (r'currency = "$\n"', "Write it as one line of text"),
        ('real_records = "no"', "true or false"),
        ("name = Tidy", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(read, text, message):
    with pytest.raises(InputError, match=f"proofbox.toml.*{message}"):
        read(text)
