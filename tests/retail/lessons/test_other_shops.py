"""`lab` then `build` gives checked lessons about any shop, with nothing private or left over."""

import json
import re

import pytest

from command_line import proofbox, snapshot
from synthetic_shop import make_shop, write_lines

NAME = '<img src=x> "Q" & *Sons* {{ 7 * 7 }} \\ </script>'
OURS = r"Online Retail|\bUCI\b|£|\b12433\b|\b12346\b"
THEIRS = r"(?<![\w.])(77|C?88)00\d{4}\b|SKU-|Norway|Portugal|Ivoire|orders\.csv"


def awkward():
    """Text that looks like markup, its own lags, and returns that only a minus sign marks."""
    lines = make_shop(seed=1, customers=120)
    lines["Invoice"] = lines["Invoice"].str.removeprefix("C")
    settings = f'name = {json.dumps(NAME)}\ncurrency = "$<b>$"\nhorizon_days = 14\nlags = ["36h"]\n'
    return lines, settings


def tiny():
    """Few customers, a short history, no returns, no country, and only long lags."""
    lines = make_shop(seed=2, customers=14, months=16).drop(columns="Country")
    return lines[lines["Quantity"] > 0], 'lags = ["45d", "365d"]\n'


@pytest.mark.parametrize("shop", [awkward, tiny])
def test_the_lessons_are_about_that_shop_alone(tmp_path, shop):
    lines, settings = shop()
    write_lines(lines, tmp_path / "orders.csv")
    (tmp_path / "proofbox.toml").write_text(settings, "utf-8")
    assert "will show" in proofbox("lab", "--data", "orders.csv", "--seeds", "1", cwd=tmp_path)
    assert "Checked 3 boxes" in proofbox("build", cwd=tmp_path)

    published = snapshot(*(tmp_path / name for name in ("stored_results", "boxes", "dist")))
    for path, content in published.items():
        if path.suffix in (".json", ".py", ".html", ".txt"):
            assert not re.search(f"{OURS}|{THEIRS}", content.decode()), path
        if path.suffix == ".html":
            assert not re.search(r"<img src=x|\$<b>", content.decode()), path
    page = (tmp_path / "dist/freshness/index.html").read_text("utf-8")
    assert "trial run with 1 seed," in page
    assert ("&amp; *Sons* {{ 7 * 7 }} \\ &lt;/script&gt;" in page) == (shop is awkward)
