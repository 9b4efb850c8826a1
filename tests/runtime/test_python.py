"""createPython in a real browser, with no lesson around it."""

import gzip
import json

import pytest

from proofbox.runtime import build_runtime
from proofbox.runtime.node import esbuild
from site_support.host import hosting

PAGE = """
window.start = (manifest) => {
  window.python = runtime.createPython(manifest, (name) => fetch(name, { cache: "no-store" }));
};
window.run = async (source) => {
  let [output, progress] = ["", []];
  const listener = {
    progress: (...figures) => { progress = figures; },
    started: () => { output = ""; },
    output: (text) => { output += text; },
  };
  const { outcome } = python.run({ source }, listener);
  return { ...(await outcome.catch(({ message }) => ({ message }))), output, progress };
};
"""
# Stands in for learner code that has broken out of Python into the worker's JavaScript.
ESCAPED = """
const attempts = [() => fetch("URL", { mode: "no-cors" }), () => importScripts("URL"),
  () => indexedDB.open("a"), () => caches.open("a"), () => eval("1")];
onmessage = async ({ data }) => {
  if (data.type === "start") return postMessage({ type: "ready" });
  const results = await Promise.allSettled(attempts.map(async (attempt) => attempt()));
  postMessage({ type: "finished", outcome: { results: results.map(({ status }) => status) } });
};
"""


@pytest.fixture(scope="module")
def script():
    return esbuild("runtime/python.ts", "--global-name=runtime") + PAGE


@pytest.fixture
def host(script):
    page = {
        "index.html": b'<!doctype html><script src="page.js"></script>',
        "page.js": script.encode(),
    }
    with hosting(build_runtime().files | page) as host:
        yield host


@pytest.fixture
def page(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url)
        page.evaluate("start", build_runtime().manifest)
        yield page


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda body: body[:1000], "was cut short: 1000 of its"),
        (lambda body: b"<!doctype html>Not found", "arrived damaged"),
        (lambda body: body[:-900] + bytes(900), "is damaged"),
    ],
)
@pytest.mark.parametrize("part", ["light-wasm", "light-script", "full-stdlib"])
def test_a_bad_file_is_named_and_the_next_run_tries_again(host, page, part, spoil, cause):
    name = host.named(f"python-{part}")
    code = "import pprint; print(1)" if "full" in part else "print(1)"
    good = host.files[name]
    host.files[name] = spoil(good.read_bytes())
    assert f"{name} {cause}" in page.evaluate("run", code)["message"]
    host.files[name] = good
    assert page.evaluate("run", code)["output"] == "1\n"


def test_the_full_edition_is_fetched_once_and_only_on_request(host, page):
    light = page.evaluate("run", "print(1)")
    size = sum(file["size"] for file in build_runtime().manifest["light"].values())
    assert light["progress"] == [size, size]
    assert not [name for name in host.requests if "full" in name]
    page.evaluate("python.loadRest()")
    assert page.evaluate("run", "import pprint; print(2)")["output"] == "2\n"
    assert len([name for name in host.requests if "full" in name]) == 3


def test_light_jobs_still_run_when_the_full_edition_is_out_of_reach(host, page):
    page.evaluate("python.warm()")
    host.is_down = True
    assert "could not be fetched" in page.evaluate("run", "import pprint")["message"]
    assert page.evaluate("run", "print(1)")["output"] == "1\n"


def test_a_new_job_stops_the_one_before_even_while_python_loads(page):
    first, second = page.evaluate("Promise.all([run('while True: pass'), run('print(2)')])")
    assert (first["state"], second["output"]) == ("stopped", "2\n")


def test_even_the_workers_javascript_reaches_no_network_or_storage(host, page):
    manifest = json.loads(json.dumps(build_runtime().manifest))
    host.files["escaped"] = gzip.compress(ESCAPED.replace("URL", f"{host.url}leak").encode())
    manifest["light"]["script"] = {"name": "escaped", "size": len(host.files["escaped"])}
    page.evaluate("start", manifest)
    assert page.evaluate("run", "")["results"] == ["rejected"] * 5
    assert "leak" not in host.requests
