import dataclasses
import gzip
import json
import re
import zipfile

from playwright.sync_api import expect

from proofbox.course.model import Course
from proofbox.plumbing.files import write_together
from proofbox.publish import out_folder, static_site
from proofbox.publish.bundles import build_bundles
from proofbox.publish.export import is_export, single_file
from proofbox.publish.markup import Templates
from proofbox.publish.memo import Latest
from proofbox.runtime import build_runtime
from proofbox.runtime.node import pyodide_file
from site_support.course import PLAIN
from site_support.sample import SOURCE, output, site_of, tea_page

HOSTILE = "</textarea></script></template><!--<script><img src=x onerror=document.write(1)>&amp;"


def test_a_rebuild_renders_only_what_changed_and_equals_a_first_build(monkeypatch):
    first, second, third = (tea_page(slug=slug) for slug in ("a", "b", "c"))
    site_of(first, second, third)
    rendered, render = [], Templates.render

    def counted(templates, name, **context):
        rendered.append((name, getattr(context.get("page"), "slug", None)))
        return render(templates, name, **context)

    monkeypatch.setattr(Templates, "render", counted)
    pages = (dataclasses.replace(first, title="Other"), second, third)
    again = site_of(*pages)
    assert set(rendered) == {("index", None), ("lesson", "a"), ("embedded", "a"), ("lesson", "b")}

    monkeypatch.setattr(static_site, "_templates", Latest())
    rendered.clear()
    assert site_of(*pages) == again
    assert ("lesson", "c") in rendered


def test_a_file_that_changes_in_or_beside_the_site_is_written_again(tmp_path):
    picture, out = tmp_path / "a.svg", tmp_path / "dist"

    def build():
        update = out_folder.plan(out, {"a.svg": picture, "index.html": b"page"})
        return {path.name for path in write_together(update.files)} - {out_folder.LEDGER}

    picture.write_text("one")
    assert [build(), build(), build()] == [{"a.svg", "index.html"}, set(), set()]
    picture.write_text("another")
    (out / "index.html").write_text("edited")
    assert build() == {"a.svg", "index.html"}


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
    assert {"error-stack-parser", "stackframe", "LZ4", "mimalloc", "Unicode data"} <= set(names)
    for terms in (
        b"Mozilla Public License Version 2.0",
        b"PYTHON SOFTWARE FOUNDATION LICENSE",
        b"LLVM Exceptions to the Apache",
        b"Makoto Matsumoto",
    ):
        assert terms in tea_site["licences.html"]


def test_each_module_that_has_terms_of_its_own_is_among_the_notices():
    """Bytecode leaves out the comments that hold them."""
    terms = re.compile(rb"(?mi)^#.*(permission\s+(is\s+hereby|to\s+use)|SPDX-License)")
    with zipfile.ZipFile(pyodide_file("python_stdlib.zip")) as stdlib:
        modules = [name for name in stdlib.namelist() if terms.search(stdlib.read(name))]
    notices = build_runtime().licences["Standard library modules"]
    assert len(modules) > 20
    assert [name for name in modules if name not in notices] == []


def test_a_lesson_page_stays_small_and_does_not_grow_with_the_course(tea_site):
    course = site_of(*[tea_page(slug=f"tea-{number}") for number in range(50)])
    assert len(gzip.compress(tea_site["tea/index.html"])) < 32_000
    before_python_downloads = tea_site["tea/index.html"].partition(b"<style>")[0]
    assert len(gzip.compress(before_python_downloads)) < 7_000
    assert len(course["tea-25/index.html"]) < len(tea_site["tea/index.html"]) + 500


def test_no_page_of_the_site_passes_for_an_export(tea_site):
    export = single_file(Course((PLAIN,))).encode()
    assert is_export(export)
    assert b"data-asset=" not in export.rpartition(b"</footer>")[2]
    assert not any(is_export(tea_site[name]) for name in tea_site if name.endswith(".html"))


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
