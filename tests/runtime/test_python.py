"""createPython in a real browser, with no lesson around it."""

import gzip
import json
import time

import pytest

from command_line import ROOT
from proofbox.runtime import build_runtime
from proofbox.runtime.node import esbuild
from site_support.engines import firefox, webkit
from site_support.host import hosting

pytestmark = pytest.mark.slow

PAGE = """
window.start = (manifest) => {
  window.python = runtime.createPython(manifest, (name, signal) =>
    fetch(name, { cache: "no-store", signal }));
};
window.run = async (source, lines) => {
  let [output, progress] = ["", []];
  const seen = [];
  const listener = {
    progress: (...figures) => { progress = figures; },
    started: () => { output = ""; },
    output: (text) => { output += text; },
    ask: lines && (() => new Promise((resolve) => {
      seen.push(output);
      setTimeout(lines.length ? resolve : stop, 50, lines.shift());
    })),
  };
  const { outcome, stop } = python.run({ source }, listener);
  return { ...(await outcome.catch(({ message }) => ({ message }))), output, progress, seen };
};
"""
# Stands in for learner code that has broken out of Python into the worker's JavaScript.
ESCAPED = """
const attempts = [() => fetch("URL", { mode: "no-cors" }), () => importScripts("URL"),
  () => indexedDB.open("a"), async () => (await caches.keys())[0].length, () => eval("1")];
onmessage = ({ ports: [line] }) => {
  line.postMessage({ type: "ready" });
  line.onmessage = async () => {
    const results = await Promise.allSettled(attempts.map(async (attempt) => attempt()));
    const outcome = { results: results.map(({ status }) => status) };
    line.postMessage({ type: "finished", outcome });
  };
};
"""
GAME = """
import os, random, time
print(random.random(), os.urandom(4).hex(), time.time())
start = time.perf_counter()
name = input("Name? ")
print(time.perf_counter() - start >= 0.04, random.random())
if input() == "more":
    import tomllib
print(f"Bye, {name}", input("Sure? "))
"""
# Stands in for an engine that accepts the trampoline and then crashes.
CRASHING = b"""
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, parts) {
  const instance = new Instance(...parts);
  if (instance.exports.trampoline_call) throw new Error("a crash");
  return instance;
} });
"""
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15"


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
@pytest.mark.parametrize("part", ["light-wasm", "light-script", "everyday", "full-stdlib"])
def test_a_bad_file_is_named_and_the_next_run_tries_again(host, page, part, spoil, cause):
    name = host.named(f"python-{part}")
    module = {"full-stdlib": "tomllib", "everyday": "json"}.get(part, "sys")
    code = f"import {module}; print(1)"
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
    assert page.evaluate("run", "import tomllib; print(2)")["output"] == "2\n"
    assert len([name for name in host.requests if "full" in name]) == 3


def test_light_jobs_still_run_when_the_full_edition_is_out_of_reach(host, page):
    page.evaluate("python.warm()")
    host.is_down = True
    assert "could not be fetched" in page.evaluate("run", "import tomllib")["message"]
    assert page.evaluate("run", "print(1)")["output"] == "1\n"


def test_the_shipped_boxes_need_only_the_first_download_and_the_next_follows(host, page):
    release = host.hold(build_runtime().everyday)
    boxes = sorted((ROOT / "boxes").glob("*.py"))
    assert [page.evaluate("run", box.read_text("utf-8"))["state"] for box in boxes] == ["done"] * 3
    release()
    assert page.evaluate("run", "1 / 0")["failure"]["line"] == 1
    assert host.requests.count(build_runtime().everyday) == 1


def test_a_new_job_stops_the_one_before_even_while_python_loads(page):
    first, second = page.evaluate("Promise.all([run('while True: pass'), run('print(2)')])")
    assert (first["state"], second["output"]) == ("stopped", "2\n")


def test_input_goes_on_with_the_same_numbers_even_across_editions(page):
    def play(source, lines):
        return page.evaluate("([source, lines]) => run(source, lines)", [source, lines])

    game = play(GAME, ["Zoë 😀", "more", ""])
    first, second, third = game["seen"]
    assert first.endswith("\nName? ")
    assert second.startswith(f"{first}Zoë 😀\nTrue 0.")
    assert third == f"{second}more\nSure? "
    assert (game["state"], game["output"]) == ("done", f"{third}\nBye, Zoë 😀 \n")
    left = play(GAME, [])
    assert left["state"] == "stopped"
    assert left["output"].split()[0] != first.split()[0]
    start = time.monotonic()
    naps = play("import time; time.sleep(0.5)\nfor _ in range(20): input()", ["a"] * 20)
    assert naps["output"] == "a\n" * 20
    assert time.monotonic() - start < 20 * 0.5  # the sleep is not slept again
    long = play("print(len(input()))", ["a" * 20_000])
    assert long["output"].endswith("\n20000\n")


def test_a_package_is_fetched_once_on_import_and_again_after_a_fault(host, page, packages):
    runtime = build_runtime().offering(packages)
    host.files |= runtime.files
    page.evaluate("start", runtime.manifest)
    page.evaluate("run", "# import numpy")
    assert not [name for name in host.requests if "package" in name]
    (numpy,) = [each for each in packages if each.name == "numpy"]
    name, second_part = (file.name for file in numpy.files)
    host.files[name] = runtime.files[name].read_bytes()[:-900] + bytes(900)
    assert f"{name} is damaged" in page.evaluate("run", "import numpy")["message"]
    host.files[name] = runtime.files[name]
    code = "import random; input(random.random()); import numpy; input(numpy.random.rand())"
    game = page.evaluate("(code) => run(code, ['a', 'b'])", code)
    first, second = game["seen"]
    assert second.startswith(f"{first}a\n0.")
    assert game["output"] == f"{second}b\n"
    assert page.evaluate("run", "while True: print(1)")["state"] == "stopped"
    assert page.evaluate("run", "import numpy; print(1)")["output"] == "1\n"
    assert [each for each in host.requests if "package" in each] == [name, name, second_part]


def test_a_stalled_download_fails_and_a_slow_one_goes_on(host, page):
    page.clock.install()
    # Gives the light module in two parts, each when `send` is called.
    page.evaluate(
        """(manifest) => { window.python = runtime.createPython(manifest, async (name) => {
          const response = await fetch(name);
          if (!name.includes("wasm")) return response;
          const bytes = new Uint8Array(await response.arrayBuffer());
          const parts = [bytes.subarray(0, 999), bytes.subarray(999)];
          return new Response(new ReadableStream({ start(stream) {
            window.send = () => { stream.enqueue(parts.shift()); parts.length || stream.close(); };
          } }));
        }); }""",
        build_runtime().manifest,
    )
    for seconds, expected in (21, "stalled: nothing has arrived for 20 seconds."), (12, "1\n"):
        page.evaluate("() => { window.send = null; window.ended = run('print(1)'); }")
        page.wait_for_function("() => !!window.send")
        for _ in range(2):
            page.clock.fast_forward(seconds * 1000)
            page.evaluate("() => { try { send(); } catch {} }")
        ended = page.evaluate("ended")
        assert ended.get("message", ended["output"]).endswith(expected)


@pytest.mark.parametrize(
    ("user_agent", "fingers", "is_ios"), [(IPHONE, 5, True), (MAC, 5, True), (MAC, 0, False)]
)
def test_ios_does_without_the_trampoline(browser, host, user_agent, fingers, is_ios):
    manifest = json.loads(json.dumps(build_runtime().manifest))
    for edition in "light", "full":
        script = host.files[manifest[edition]["script"]["name"]].read_bytes()
        host.files[edition] = gzip.compress(CRASHING + gzip.decompress(script), 1)
        manifest[edition]["script"] = {"name": edition, "size": len(host.files[edition])}
    with browser.new_context(user_agent=user_agent) as context:
        context.add_init_script(
            f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {fingers} }})"
        )
        page = context.new_page()
        page.goto(host.url)
        page.evaluate("start", manifest)
        ended = page.evaluate("run", "import tomllib; print(1)")
    assert ended.get("message", ended["output"]) == (
        "1\n" if is_ios else "Python could not start: a crash."
    )


@pytest.fixture(scope="module", params=["chromium", firefox, webkit])
def evaluate_at(request, browser):
    """Opens an address, and gives the value of an expression there."""
    if request.param == "chromium":
        with browser.new_context() as context:
            page = context.new_page()
            yield lambda url, code: page.goto(url) and page.evaluate(code)
    else:
        with request.param() as driver:
            yield lambda url, code: driver.get(url) or driver.execute_script(f"return {code}")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_even_the_workers_javascript_reaches_no_network_or_storage(host, evaluate_at):
    manifest = json.loads(json.dumps(build_runtime().manifest))
    host.files["escaped"] = gzip.compress(ESCAPED.replace("URL", f"{host.url}leak").encode())
    manifest["light"]["script"] = {"name": "escaped", "size": len(host.files["escaped"])}
    code = f"""caches.open("the page's").then(() => (start({json.dumps(manifest)}), run("")))"""
    assert evaluate_at(host.url, code)["results"] == ["rejected"] * 5
    assert "leak" not in host.requests
