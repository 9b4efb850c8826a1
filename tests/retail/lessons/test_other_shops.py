"""`lab` then `build` gives checked lessons about any shop, with nothing private or left over."""

import json
import re

import pytest

from command_line import in_process, snapshot
from lab_support import request_for, run_lab
from proofbox.check.batch import Checker
from proofbox.course.lesson import Lesson
from proofbox.course.project import Unit
from shipped import NAMES, SHIPPED, printed_by, rendered, words_of
from shop_exports import cdnow
from synthetic_shop import make_shop, write_lines

NAME = '<img src=x> "Q" & *Sons* {{ 7 * 7 }} \\ </script>'
OURS = r"Online Retail|\bUCI\b|£|\b12433\b|\b12346\b"
THEIRS = r"(?<![\w.])(77|C?88)00\d{4}\b|SKU-|Norway|Portugal|Ivoire|orders\.csv"


def tiny():
    """Few customers, a short history, no returns, a blank country, and only long lags."""
    lines = make_shop(seed=2, customers=14, months=16).assign(Country=None)
    return lines[lines["Quantity"] > 0], 'lags = ["45d", "365d"]\nreal_records = true\n'


def bare():
    """No invoices, products or times of day."""
    return cdnow(make_shop(seed=3, customers=60, months=16)), 'lags = ["1h", "7d"]\n'


def lessons_of(shop, folder):
    lines, settings = shop()
    request = request_for(folder, lines, settings=settings, seeds=1)
    return {name: Unit(Lesson(SHIPPED / name), run_lab(name, request)) for name in NAMES}


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    return {shop: lessons_of(shop, tmp_path_factory.mktemp("shop")) for shop in (tiny, bare)}


def test_every_box_snippet_and_task_passes_its_check(shops):
    lessons = [rendered(unit) for shop in shops.values() for unit in shop.values()]
    Checker().check(
        [draft for each in lessons for draft in each.drafts.values() if draft.name != "numpy"],
        [exercise for lesson in lessons for exercise in lesson.exercises],
    )
    for snippet in (lesson.drafts["numpy"] for lesson in lessons):  # here, since that is quicker
        assert printed_by(*snippet.prelude, snippet.source)[-1].endswith(", as in the box\n")
    assert min(len(lesson.exercises) for lesson in lessons) >= 3


@pytest.mark.parametrize(
    ("shop", "name", "said", "unsaid"),
    [
        (tiny, "freshness", "a real customer|may not react", "matched|made.up|may still be one"),
        (tiny, "versioning", "every customer known|AP cannot move", r"every 1\b|\b0 test rows"),
        (tiny, "leak_audit", "lack what country and is_domestic", "sounds static"),
        (bare, "freshness", "is made up|no times of day|no invoice numbers", "Frequency|real cus"),
        (bare, "versioning", "60 made-up customers|is left out", "[Ff]requency|real cus|by id"),
        (bare, "leak_audit", "are made up|no times of day|left out", "two hops|leaking tier|by id"),
    ],
)
def test_the_text_follows_the_shop(shops, shop, name, said, unsaid):
    text = words_of(shops[shop][name])
    assert [each for each in said.split("|") if each not in text] == []
    assert not re.search(unsaid, text)


def test_real_records_are_published_only_with_the_setting(shops):
    for unit in shops[tiny].values():
        objection = unit.lesson.call("findings", "objection", unit.results, None)
        assert "real_records = true" in objection


@pytest.mark.slow
@pytest.mark.parametrize("real_records", ["false", "true"])
def test_the_site_is_about_that_shop_alone(tmp_path, real_records):
    """With text that looks like markup, its own lags, and returns that only a minus sign marks."""
    lines = make_shop(seed=1, customers=120)
    write_lines(
        lines.assign(Invoice=lines["Invoice"].str.removeprefix("C")), tmp_path / "orders.csv"
    )
    (tmp_path / "proofbox.toml").write_text(
        f'name = {json.dumps(NAME)}\ncurrency = "$<b>$"\nhorizon_days = 14\nlags = ["36h"]\n'
        f"real_records = {real_records}\n",
        "utf-8",
    )
    said = in_process("lab", "--data", "orders.csv", "--seeds", "1", cwd=tmp_path)
    assert ("will show" if real_records == "true" else "made up") in said
    assert "Checked 3 boxes" in in_process("build", cwd=tmp_path)

    published = snapshot(*(tmp_path / name for name in ("stored_results", "boxes", "dist")))
    for path, content in published.items():
        if path.suffix in (".json", ".py", ".html", ".txt"):
            assert not re.search(f"{OURS}|{THEIRS}", content.decode()), path
        if path.suffix == ".html":
            assert not re.search(r"<img src=x|\$<b>", content.decode()), path
    page = (tmp_path / "dist/freshness/index.html").read_text("utf-8")
    assert "trial run with 1 seed," in page
    assert "&amp; *Sons* {{ 7 * 7 }} \\ &lt;/script&gt;" in page
