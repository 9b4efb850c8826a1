import pytest

from proofbox.errors import InputError
from proofbox.shop.settings import Settings, read_settings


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
        ("horizon = 30", "no setting 'horizon'. Did you mean 'horizon_days'"),
        ("[colums]", "Did you mean 'columns'"),
        ("[shop]", "The settings are name, currency"),
        ('[columns]\ncustmer = "Buyer"', "no column 'custmer'. Did you mean 'customer'"),
        ('[columns]\ncurrency = "€"', r"currency stands under \[columns\]. Move it"),
        ("[columns]\ncustomer = 3", "columns.customer is 3"),
        ('[columns]\nprice = "Sum"\nquantity = "sum"', "price and quantity both name"),
        ('columns = "a"', "columns is not a table"),
        ('horizon_days = "30"', "Write a number from 1 to 365"),
        ("horizon_days = true", "Write a number from 1 to 365"),
        ("horizon_days = 0", "Write a number from 1 to 365"),
        ('lags = "7d"', "Write a list"),
        ("lags = [7]", "'7' is not a lag"),
        ('lags = ["400d"]', "'400d' is not a lag"),
        ('lags = ["24h", "1d"]', "'24h' and '1d' are the same"),
        ('lags = ["0"]', "needs 1 to 19 lags"),
        ('date_order = "dym"', "Write 'dmy' or 'mdy' or 'ymd'"),
        ('decimal = ";"', "Write '.' or ','"),
        ('returns = "negative"\nreturn_prefix = "R"', "Remove one"),
        ('return_prefix = ""', "Write one line of text"),
        (r'name = "two\nlines"', "Write one line of text"),
        (r'currency = "$\n"', "Write one line of text"),
        ("name = Tidy", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(read, text, message):
    with pytest.raises(InputError, match=f"proofbox.toml.*{message}"):
        read(text)
