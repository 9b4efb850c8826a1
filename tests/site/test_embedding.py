import dataclasses
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from proofbox.course.model import Course
from proofbox.plumbing.paths import SITE
from proofbox.publish import single_file
from site_support.course import PICTURE, QUIZZED, expect_picture, illustrated
from site_support.host import files_in, first_files, hosting
from site_support.learner import Learner
from site_support.sample import SOURCE, WRITE, output, site_of, tea_page

pytestmark = pytest.mark.slow

ELEMENT = '<proof-box lesson="tea"></proof-box>'
HOSTILE_CSS = """<style>
html { font-size: 40px; direction: rtl }
* { color: red !important; font: italic 30px/3 cursive !important; letter-spacing: 5px !important;
    text-transform: uppercase !important; text-align: center !important; --accent: red; }
button, textarea, pre, .box, .cm-editor { display: none !important }
iframe { display: block !important }
</style>"""
LOOK = """box => [...box.shadowRoot.querySelectorAll("button, .cm-line, .log, label")].map(part => {
    const style = getComputedStyle(part);
    const names = ["color", "background", "font", "letterSpacing", "textTransform", "direction"];
    return [part.offsetWidth, ...names.map(name => style[name])];
})"""


def blog(script, body=ELEMENT, kind="async"):
    return f'<!doctype html><script {kind} src="{script}"></script>{body}'.encode()


@pytest.fixture
def embed(visit, host):
    def open_blog(body=ELEMENT, name="blog.html"):
        host.files[name] = blog("embed.js", body)
        return visit(host.url + name)

    return open_blog


def test_a_box_looks_and_works_the_same_under_hostile_css(embed):
    plain, hostile = embed(), embed(HOSTILE_CSS + ELEMENT, "hostile.html")
    for learner in (plain, hostile):
        learner.wait_for_editor()
        learner.editor.press("ControlOrMeta+Enter")
        learner.wait("done", "live")
        assert learner.output() == output()
    assert hostile.box.evaluate(LOOK) == plain.box.evaluate(LOOK)
    expect(hostile.page.locator("iframe")).to_be_hidden()


def test_a_module_script_works_from_another_origin_and_shares_links_to_its_lesson(visit, host):
    host.headers["Access-Control-Allow-Origin"] = "*"
    with hosting({"index.html": blog(f"{host.url}embed.js", kind='type="module"')}) as other:
        learner = visit(other.url)
        assert learner.run() == output()
        learner.wait_for_editor()
        assert learner.share().startswith(f"{host.url}tea/#code=1.")


def test_a_box_works_under_the_documented_security_policy(visit, host):
    host.headers["Access-Control-Allow-Origin"] = "*"
    manual = (SITE.parent / "docs/embedding.md").read_text("utf-8")
    (policy,) = [line for line in manual.splitlines() if line.startswith("script-src")]
    with hosting({"index.html": blog(f"{host.url}embed.js")}) as other:
        allowed = policy.replace("SITE", host.url)
        other.headers["Content-Security-Policy"] = f"default-src 'none'; {allowed}"
        learner = visit(other.url)
        assert learner.run("print(1)") == "1\n"
        learner.wait_for_editor()


def test_an_origin_without_cors_is_named_as_the_cause(visit, host):
    with hosting({"index.html": blog(f"{host.url}embed.js")}) as other:
        learner = visit(other.url)
        learner.wait("error")
        expect(learner.box).to_contain_text("CORS")


def test_an_unknown_name_gets_those_on_offer_and_keeps_its_fallback(embed):
    learner = embed(
        '<proof-box lesson="coffee"><p>See the lesson.</p></proof-box>'
        '<proof-box lesson="tea" box="mug" tasks></proof-box><proof-box></proof-box>'
    )
    expect(learner.box).to_contain_text("Set its lesson to one of: tea.")
    expect(learner.page.get_by_text("See the lesson.")).to_be_visible()
    expect(Learner(learner.page, 1).box).to_contain_text("Set its box to one of: box.")
    expect(Learner(learner.page, 2).box).to_contain_text("put a <pre> with code inside it")


def test_a_snippet_tasks_and_the_pages_own_code(embed, host, tmp_path):
    host.files = site_of(illustrated(tmp_path), QUIZZED)
    page = embed(
        """<proof-box lesson="tea" box="twice" tasks></proof-box>
        <proof-box lesson="tea" tasks></proof-box>
        <proof-box><pre><code>
            for n in (1, 2):
                print(n &lt; 2)
        </code></pre></proof-box>
        <proof-box lesson="quiz" tasks></proof-box>
        <script>addEventListener("proofbox:passed", event => document.title = event.detail.task)
        </script>"""
    ).page
    snippet, main, own, quiz = (Learner(page, index) for index in range(4))
    assert snippet.run() == "0\n"
    expect(snippet.box.locator(".task")).to_have_count(0)
    assert own.run() == "True\nFalse\n"
    expect(own.mark).to_contain_text(re.compile("unchecked|not checked", re.IGNORECASE))

    expect(main.box.locator(".task")).to_have_count(2)
    expect_picture(main.box)
    task = main.box.locator(".task").last
    task.locator(".cm-content").fill(WRITE.solution)
    task.get_by_role("button", name="Check").click()
    expect(page).to_have_title(WRITE.title)
    expect(quiz.box.get_by_role("radiogroup")).to_be_visible()


def test_a_box_works_in_a_mkdocs_site(visit, host, tmp_path):
    host.headers["Access-Control-Allow-Origin"] = "*"
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: Notes\ntheme: {name: mkdocs, highlightjs: no}")
    (tmp_path / "docs/index.md").write_text(
        f'# Notes\n\n<script src="{host.url}embed.js"></script>\n\n{ELEMENT}\n'
    )
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    with hosting(files_in(tmp_path / "site")) as notes:
        learner = visit(notes.url)
        assert learner.run() == output()
        learner.wait_for_editor()
        learner.editor.fill("")
        # The theme takes s, n, p and ? as its own shortcuts, unless they are typed in a field.
        learner.page.keyboard.type('print("snap?")')
        assert learner.run() == "snap?\n"


def test_python_waits_until_a_box_comes_into_view(embed, host):
    learner = embed(f'<div style="height: 5000px"></div>{ELEMENT}')
    expect(learner.editor).to_be_attached()
    learner.page.wait_for_timeout(300)
    assert not set(first_files()) & set(host.requests)
    learner.box.scroll_into_view_if_needed()
    learner.wait_for_editor()
    assert set(first_files()) <= set(host.requests)


def test_twenty_boxes_share_one_download_and_keep_their_own_code(embed, host):
    host.headers = {"Cache-Control": "no-store"}
    page = embed(ELEMENT * 20).page
    learners = [Learner(page, index) for index in range(20)]
    learners[7].editor.fill("print(7)")
    for index, learner in enumerate(learners):
        assert learner.run() == ("7\n" if index == 7 else output())
    assert len(host.requests) == len(set(host.requests))
    assert 1 <= learners[0].settled_workers() <= 2
    page.reload()
    assert [learners[6].code(), learners[7].code()] == [SOURCE, "print(7)"]


def test_a_cached_embed_script_still_leads_to_the_redeployed_box(embed, host):
    learner = embed()
    learner.run()
    source = SOURCE.replace("£2", "£3")
    host.files = site_of(tea_page(source)) | {"next.html": blog("embed.js")}
    learner.page.goto(f"{host.url}next.html")
    assert learner.run() == output(source)
    assert host.requests.count("embed.js") == 1


def test_the_export_runs_from_a_file_with_no_network(new_page, tmp_path):
    path = tmp_path / "tea.html"
    lesson = illustrated(tmp_path)
    links = """<a href="../other/#top">Next</a> <a href='./art/a%20pot%402x.svg'>Save</a>"""
    lesson = dataclasses.replace(lesson, body_html=lesson.body_html + links)
    course = Course((lesson,), stylesheet="h1 { color: rgb(1, 2, 3) }")
    path.write_text(single_file(course), "utf-8")
    page = new_page(offline=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url.partition(":")[0]))
    page.goto(path.as_uri())
    learner = Learner(page)
    assert learner.run() == output()
    learner.wait("done", "live")
    learner.wait_for_editor()
    assert Learner(page, 2).run() == "0\n"
    assert learner.run("import tomllib\nprint(tomllib.loads('a=1'))") == "{'a': 1}\n"
    expect_picture(page)
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert (download.value.suggested_filename, download.value.path().read_text()) == (
        "a pot@2x.svg",
        PICTURE,
    )
    assert requested.count("file") == 1
    assert set(requested) <= {"file", "data", "blob"}
    expect(page.locator("footer")).to_contain_text("MPL-2.0")
    assert page.locator("a[href]:not([href^='#'], [download])").count() == 0
