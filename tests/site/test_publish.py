import dataclasses
import gzip
import json
import re

from playwright.sync_api import expect

from proofbox.publish.bundles import build_bundles
from proofbox.runtime import build_runtime
from site_support.sample import SOURCE, output, site_of, tea_page

HOSTILE = "</textarea></script></template><!--<script><img src=x onerror=document.write(1)>&amp;"


def test_building_twice_gives_the_same_files(tea_site):
    assert site_of(tea_page()) == tea_site


def test_every_asset_is_named_by_a_hash(tea_site):
    assets = [name for name in tea_site if name.startswith("assets/")]
    assert len(assets) > 3
    assert all(re.search(r"\.[0-9a-f]{16}\.\w+$", name) for name in assets)


def test_boxes_json_lists_each_variant(tea_site):
    listing = json.loads(tea_site["boxes.json"])
    (box,) = listing.pop("boxes")
    assert listing == {"format": 1}
    assert (box["slug"], box["source"]) == ("tea", SOURCE)
    assert box["parameters"] == ["LAG", "UNIT", "VERSIONED"]
    assert len(box["variants"]) == 12
    assert all(each["output"] == output(**each["values"]) for each in box["variants"])


def test_the_licences_page_covers_the_runtime_and_the_editor(tea_site):
    names = re.findall("<summary>(.*)</summary>", tea_site["licences.html"].decode())
    assert {"@codemirror/view", "@lezer/python", "style-mod"} <= set(build_bundles().packages())
    assert len(names) == 1 + len(build_runtime().licences) + len(build_bundles().packages())
    for terms in (b"Mozilla Public License Version 2.0", b"PYTHON SOFTWARE FOUNDATION LICENSE"):
        assert terms in tea_site["licences.html"]


def test_a_lesson_page_stays_small_and_does_not_grow_with_the_course(tea_site):
    course = site_of(*[tea_page(slug=f"tea-{number}") for number in range(50)])
    assert len(gzip.compress(tea_site["tea/index.html"])) < 22_000
    assert len(course["tea-25/index.html"]) < len(tea_site["tea/index.html"]) + 500


def test_an_authors_text_stays_text(visit, host):
    source = f"\n{SOURCE}print({HOSTILE!r})\n"
    fields = dict.fromkeys(("title", "summary", "credit", "notice"), HOSTILE)
    host.files = site_of(dataclasses.replace(tea_page(source), **fields))
    learner = visit()
    assert learner.code() == source
    assert learner.run() == output(source)
    expect(learner.mark).to_contain_text("equal to the checked output")
    expect(learner.page.get_by_role("note")).to_have_text(HOSTILE)
    for name in ("tea/", "", "licences.html"):
        learner.page.goto(host.url + name)
        expect(learner.page.get_by_text(HOSTILE).first).to_be_visible()
        assert learner.page.locator("img").count() == 0
