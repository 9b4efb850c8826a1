import copy
import json
import re

import pytest

from lab_support import disagreements, request_for, run_lab
from proofbox.check.stored import check_against_data
from proofbox.course.project import Unit
from proofbox.plumbing.errors import CheckError
from proofbox.request import Request
from proofbox.retail.lessons.leak_audit import lab
from shipped import rendered, unit, verdict_on
from synthetic_shop import make_shop


def test_the_reference_figures(shop_data):
    found = lab.run(Request((shop_data,)))
    figures = {
        name: (field["rows"], field["leaked_rows"], field["differing_rows"], field["verdict"])
        for name, field in found["fields"].items()
    }
    assert figures["country"] == (44_521, 97, 53, "GO")
    assert figures["has_returned"] == (44_521, 6_022, 6_022, "FIX")
    assert figures["loyalty_tier"] == (44_521, 18_787, 18_787, "FIX")
    assert figures["is_domestic"][2] == 3
    assert found["fields"]["country"]["changed_keys"] == 13
    assert found.items() <= unit("leak_audit").results.items()


def private_shop():
    shop = make_shop(customers=120).dropna(subset="Customer ID")
    number = shop["Customer ID"].astype(int)
    moved = (number % 7 == 0) & (shop["InvoiceDate"] > shop["InvoiceDate"].quantile(0.4))
    return shop.assign(
        **{"Customer ID": "secret-" + number.astype(str) + "@example.com"},
        StockCode="secret " + shop["StockCode"].astype(str),
        Country=moved.map({True: "Secret <b>land", False: "Secretia"}).mask(number % 5 == 0),
    )


SHOPS = {
    "text ids": private_shop,
    "no country": lambda: private_shop().drop(columns="Country"),
    "nothing changes": lambda: private_shop().query("Quantity > 0").assign(Country="A", Price=2),
    "dates only": lambda: private_shop().assign(
        InvoiceDate=lambda shop: shop["InvoiceDate"].dt.normalize()
    ),
}


@pytest.mark.parametrize("kind", SHOPS)
def test_an_authors_shop_gives_a_checked_lesson_with_nothing_private(tmp_path, kind):
    request = request_for(tmp_path, SHOPS[kind](), settings="real_records = true")
    lesson = Unit(unit("leak_audit").lesson, run_lab("leak_audit", request))
    assert disagreements("leak_audit", lesson.results, request) == []
    assert verdict_on(lesson) == ""
    page = rendered(lesson)
    sources = [draft.source for draft in page.drafts.values()]
    for text in (json.dumps(lesson.results), page.text.html, *sources):
        assert not re.search("(?i)secret|online retail", text)
    fields = lesson.results["fields"]
    assert ("country" in fields) == (kind != "no country")
    assert [name for name in fields if fields[name]["verdict"] == "INVESTIGATE"] == ["newsletter"]


def test_the_rebuild_catches_a_wrong_stored_figure(tmp_path):
    private_shop().to_parquet(tmp_path / "orders.parquet")
    request, lesson = Request((tmp_path / "orders.parquet",)), unit("leak_audit").lesson
    found = json.loads(json.dumps(lab.run(request)))
    assert list(check_against_data([Unit(lesson, found)], request, tmp_path))
    for path, wrong in [
        (("fields", "country", "leaked_rows"), -1),
        (("fields", "first_product_price", "differing_rows"), -1),
        (("fields", "newsletter", "verdict"), "GO"),
        (("sample", "changes", "loyalty_tier", 0, 2), "gold"),
    ]:
        place = damaged = copy.deepcopy(found)
        for step in path[:-1]:
            place = place[step]
        place[path[-1]] = wrong
        with pytest.raises(CheckError, match=path[1]):
            list(check_against_data([Unit(lesson, damaged)], request, tmp_path))
