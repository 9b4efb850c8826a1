import gzip
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from proofbox.course.model import Needs
from site_support.course import expect_picture, illustrated
from site_support.sample import SOURCE, output, site_of, tea_page

pytestmark = pytest.mark.slow

NEW_SOURCE = SOURCE.replace("£2", "£3")
STORED_URLS = """async () => {
    const [name] = await caches.keys();
    return (await (await caches.open(name)).keys()).map(request => request.url);
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise(resolve => worker.addEventListener("statechange", resolve));
}"""


@pytest.fixture
def returning(visit, host, tmp_path):
    """A learner who has been to one of two lessons."""
    host.files = site_of(tea_page(), illustrated(tmp_path, slug="more-tea"))
    learner = visit(service_workers="allow")
    expect_copy(learner, "whole")
    return learner


def expect_copy(learner, stored):
    expect(learner.page.locator(".offline")).to_have_attribute("data-stored", stored)


def go_offline(learner, host):
    host.is_down = True
    learner.page.context.new_cdp_session(learner.page).send("Network.clearBrowserCache")


def redeployed(host):
    """Another box, and an asset with another hash."""
    editor = host.named("assets/editor.")
    old, new = editor.removeprefix("assets/").encode(), b"editor.0123456789abcdef.js"
    files = site_of(tea_page(NEW_SOURCE))
    files[f"assets/{new.decode()}"] = files.pop(editor)
    return {
        name: content.replace(old, new) if isinstance(content, bytes) else content
        for name, content in files.items()
    }


def test_every_lesson_works_offline_after_one_visit(returning, host):
    go_offline(returning, host)
    returning.page.goto(f"{host.url}index.html?from=mail")
    expect(returning.page.locator("footer")).to_contain_text("work offline")
    returning.page.get_by_role("link", name="Counting tea").last.click()
    expect_picture(returning.page)
    assert returning.run() == output()
    returning.wait_for_editor()
    assert returning.run("import json\nprint(json.loads('[1]'))") == "[1]\n"


def test_the_full_edition_is_stored_only_when_the_learner_asks(returning, host):
    assert not [name for name in host.requests if "python-full" in name]
    button = returning.page.locator("footer").get_by_role("button")
    expect(button).to_have_text("Store everything (6.0 MB)")
    button.click()
    expect(button).to_have_count(0)
    go_offline(returning, host)
    returning.page.reload()
    assert returning.run("import tomllib\nprint(tomllib.loads('a=1'))") == "{'a': 1}\n"


def test_a_shipped_lesson_fetches_numpy_only_when_its_snippet_is_run(visit, host, slugs):
    learner = visit(f"{host.url}{slugs[0]}/", service_workers="allow")
    learner.run()
    expect_copy(learner, "whole")
    assert not [name for name in host.requests if "python-full" in name or "numpy" in name]
    fetched = sum(len(gzip.compress(host.files[name].read_bytes())) for name in {*host.requests})
    assert fetched < 3_170_000  # half of what stock Pyodide takes
    learner.page.locator("#numpy").get_by_role("button", name="Run").click()
    expect(learner.page.locator("#numpy")).to_have_attribute("data-state", "done")


def test_the_copy_serves_when_the_host_fails_or_hangs(returning, host):
    host.status = 503
    assert returning.page.goto(f"{host.url}tea").ok
    assert returning.run() == output()

    host.status = 200
    host.files["proofbox-offline.js"] = host.files["proofbox-offline.js"].replace(b"3e3", b"50")
    returning.page.evaluate(UPDATE)
    host.hold("tea/index.html")
    returning.page.reload()
    assert returning.run() == output()


def test_a_short_visit_leaves_a_copy_that_runs_and_the_next_completes_it(visit, host):
    tasks = tuple(replace(task, needs=Needs(full=True)) for task in tea_page().tasks)
    host.files = site_of(replace(tea_page(), tasks=tasks))
    learner = visit(host.url, service_workers="allow")
    expect_copy(learner, "none")
    release = host.hold(host.named("assets/python-full-wasm"))
    learner.page.goto(f"{host.url}tea/")
    expect_copy(learner, "part")
    go_offline(learner, host)
    learner.page.reload()
    assert learner.run("print(1)") == "1\n"
    expect_copy(learner, "part")

    release()
    host.is_down = False
    learner.page.reload()
    expect_copy(learner, "whole")


def test_a_redeploy_shows_at_the_next_load_and_then_offline(returning, host):
    old_editor = host.url + host.named("assets/editor.")
    host.files = redeployed(host)
    returning.page.goto(host.url)
    returning.page.get_by_role("link", name="Counting tea").click()
    assert returning.run() == output(NEW_SOURCE)
    returning.page.evaluate(UPDATE)
    assert old_editor not in returning.page.evaluate(STORED_URLS)

    go_offline(returning, host)
    returning.page.reload()
    assert returning.run() == output(NEW_SOURCE)
    returning.wait_for_editor()


def test_a_half_uploaded_redeploy_leaves_the_old_version_whole(returning, host):
    host.files = redeployed(host)
    host.files[host.named("assets/editor.")] = b"// cut"
    returning.page.evaluate(UPDATE)
    go_offline(returning, host)
    returning.page.reload()
    assert returning.run() == output()
    returning.wait_for_editor()


def test_other_pages_and_caches_of_the_origin_are_left_alone(returning, host):
    page = returning.page
    page.evaluate("caches.open('theirs').then(cache => cache.put('/x', new Response('x')))")
    host.files = redeployed(host) | {"app/index.html": b"another app"}
    page.evaluate(UPDATE)
    assert not page.goto(f"{host.url}app/").from_service_worker
    assert page.evaluate("caches.match('/x').then(response => response.text())") == "x"


def test_a_development_servers_changes_and_endpoints_pass_through(returning, host):
    host.files["tea/index.html"] += b"<p>Injected</p>"
    host.files["__proofbox/after/1"] = b"2"
    assert returning.page.reload().from_service_worker
    expect(returning.page.get_by_text("Injected")).to_be_visible()
    with returning.page.expect_response("**/after/1") as answer:
        returning.page.evaluate("fetch('../__proofbox/after/1').then(() => {})")
    assert not answer.value.from_service_worker


def test_another_apps_service_worker_is_not_evicted(visit, host):
    host.files["theirs.js"] = b""
    learner = visit(host.url, service_workers="allow")
    learner.page.evaluate("navigator.serviceWorker.register('theirs.js').then(() => {})")
    learner.page.add_init_script(
        """const {getRegistration} = ServiceWorkerContainer.prototype;
        ServiceWorkerContainer.prototype.getRegistration = function (url) {
            return getRegistration.call(this, url).finally(() => document.title = "asked");
        }"""
    )
    learner.page.goto(f"{host.url}tea/")
    expect(learner.page).to_have_title("asked")
    learner.page.evaluate(UPDATE)
    assert "proofbox-offline.js" not in host.requests
