"""What hosts and browsers do to a site. Redeploying is in test_offline.py."""

import re

import pytest
from playwright.sync_api import expect

from site_support.host import first_files
from site_support.sample import SOURCE, output

pytestmark = pytest.mark.slow

COLOURS = """box => [document.body, box.shadowRoot].flatMap(root => [...root.querySelectorAll("*")])
    .filter(part => part.checkVisibility() && !part.closest(".offline, .cm-editor"))
    .map(part => getComputedStyle(part))
    .map(style => [style.color, style.backgroundColor, style.borderColor, style.fill])"""


def test_the_site_works_under_a_sub_path(visit, host):
    learner = visit(host.url)
    learner.page.get_by_role("link", name="Counting tea").click()
    assert learner.run() == output()
    learner.wait_for_editor()
    learner.page.get_by_role("link", name="Licences and credits").click()
    expect(learner.page.get_by_text("The sales are made up.")).to_be_visible()
    learner.page.get_by_role("link", name="Proofbox").click()
    expect(learner.page).to_have_url(host.url)
    assert set(host.requests) <= set(host.files)
    assert ".nojekyll" in host.files


def test_the_site_works_with_no_closing_slash(visit, host):
    learner = visit(host.url.rstrip("/"))
    learner.page.get_by_role("link", name="Counting tea").click()
    expect(learner.page).to_have_url(f"{host.url}tea/")
    learner.page.goto(f"{host.url}tea?from=mail#box")
    expect(learner.page).to_have_url(f"{host.url}tea/?from=mail#box")
    assert learner.run("print(1)") == "1\n"
    assert set(host.requests) <= set(host.files)


def test_a_browser_without_light_dark_gets_the_light_colours(visit, host):
    page = host.files["tea/index.html"]
    host.files["old/index.html"] = page.replace(b"light-dark(", b"not-known(")
    new, old = visit(color_scheme="light"), visit(f"{host.url}old/", color_scheme="dark")
    for learner in (new, old):
        learner.wait_for_editor()
    assert old.box.evaluate(COLOURS) == new.box.evaluate(COLOURS)
    assert not re.search(rb"[{;}]&[ .:]", re.search(rb"<style>.*</style>", page)[0])


@pytest.mark.parametrize(("fault", "cause"), [("missing", "404"), ("cut", "cut short")])
def test_a_failed_download_names_its_cause_and_can_be_retried(visit, host, fault, cause):
    wasm = first_files()[-1]
    whole = host.files.pop(wasm)
    if fault == "cut":
        host.files[wasm] = whole.read_bytes()[:50_000]
    learner = visit()
    assert learner.run(state="error") == output()
    learner.wait("error", "stored")
    expect(learner.box).to_contain_text(cause)

    host.files[wasm] = whole
    learner.press("Retry")
    learner.wait("done", "live")
    expect(learner.button("Retry")).to_have_count(0)


def test_a_wrong_content_type_is_tolerated(visit, host):
    host.headers |= {"Content-Type": "text/html", "X-Content-Type-Options": "nosniff"}
    assert visit().run('print("live")') == "live\n"


def test_without_the_editors_script_the_plain_field_does_the_job(visit, host):
    del host.files[host.named("assets/editor.")]
    learner = visit()
    assert learner.run("print(1)") == "1\n"
    learner.press("Reset")
    expect(learner.editor).to_have_value(SOURCE)


def test_a_browser_without_declarative_shadow_dom_still_gets_its_box(visit, host):
    html = host.files["tea/index.html"]
    host.files["tea/index.html"] = html.replace(b"shadowrootmode=", b"unknown=")
    assert visit().run() == output()


def test_where_python_cannot_start_the_code_and_checked_output_are_readable(new_page, host):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly; delete globalThis.DecompressionStream")
    page.goto(f"{host.url}tea/")
    box = page.locator("proof-box")
    expect(box).to_contain_text("The code could not be run.")
    assert box.get_by_role("log").text_content() == output()
    expect(box).to_contain_text("def sold(days):")
    page.get_by_role("slider").press("End")
    expect(box.get_by_role("log")).to_have_text(output(LAG='"30d"'))
    expect(box).to_have_attribute("data-output", "stored")


def test_without_javascript_the_code_and_checked_output_are_readable(visit, host):
    learner = visit(java_script_enabled=False)
    assert learner.box.locator("pre:visible").all_inner_texts() == [SOURCE, output()]
    assert learner.page.get_by_role("button").count() == 0
    assert host.requests == ["tea/index.html"]
