"""The pages that are timed, and the scripts that press their buttons."""

import html
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass, replace

from snippet_course import write_snippet_course

from proofbox.plumbing.paths import SITE
from proofbox.runtime.packages import offer_of

NUMPY_CODE = """import numpy as np

scores, bought = np.array([0.9, 0.8, 0.4, 0.3, 0.1]), np.array([1, 0, 1, 1, 0])
hits = bought[np.argsort(-scores)]
print("AP", (hits.cumsum() / np.arange(1, 6))[hits == 1].mean().round(3))
"""
FOR_DEVELOPERS = re.compile(r"/(tests|f2py)/|\.(pyi|h|a|pxd)$")

# Each peer's page has nothing but the box. Stock Pyodide starts loading with the page.
STOCK_PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
  function start() {
    window.worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => output.append(data + "\\n");
  }
  start();
</script>
<textarea id="code">BOX</textarea>
<pre id="output"></pre>
<button id="halt" onclick="worker.terminate(); start()">Stop</button>
<button id="run" onclick="output.replaceChildren(); worker.postMessage(code.value)">Run</button>
"""
STOCK_WORKER = """import { loadPyodide } from "/pyodide/pyodide.mjs";
const loading = loadPyodide({ packages: PACKAGES, stdout: (line) => postMessage(line) });
onmessage = async ({ data }) => (await loading).runPython(data);
"""
PYSCRIPT_PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="/pyscript/dist/core.css">
<script type="module" src="/pyscript/dist/core.js"></script>
<body>
<script type="py-editor" config='{"interpreter": "/pyodide/pyodide.mjs"}'>
BOX
</script>
"""

# Times are taken in the page, so that driving the browser is no part of them.
DRIVER = """
const until = (condition) => new Promise((resolve) => {
  const look = () => {
    const found = condition();
    if (found) { observer.disconnect(); resolve(found); }
  };
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  look();
});
const find = (selector) => document.querySelector(selector);
window.hasLastLine = () => contestant.output().includes(LAST_LINE);
window.pressRun = async () => (await until(contestant.runButton)).click();
window.timeRun = async ({ stop }) => {
  const start = performance.now();
  if (stop) contestant.stop();
  await pressRun();
  await until(contestant.isDone ?? hasLastLine);
  const [end, at] = [performance.now(), Date.now() / 1000];
  return { ms: end - start, sinceNavigation: end, at, output: contestant.output() };
};
window.firstRun = timeRun({});
"""


@dataclass(frozen=True)
class Contestant:
    name: str
    path: str
    editor: str  # a Playwright selector
    buttons: str  # JavaScript: the page's side of DRIVER

    def driver(self, last_line):
        names = f"const contestant = {self.buttons}, LAST_LINE = {json.dumps(last_line)};"
        return f"if (window === top) {{ {names} {DRIVER} }}"


PROOFBOX = Contestant(
    "Proofbox",
    "freshness/",
    "#box >> role=textbox",
    """{
      inside: (selector) => find("proof-box:defined")?.shadowRoot.querySelector(selector),
      runButton: () => contestant.inside('[data-action="run"]'),
      stop: () => contestant.inside('[data-action="stop"]').click(),
      output: () => contestant.inside('[role="log"]').textContent,
      isDone: () => find('proof-box[data-output="live"][data-state="done"]'),
    }""",
)
STOCK = Contestant(
    "Stock Pyodide",
    "stock/",
    "#code",
    """{
      runButton: () => find("#run"),
      stop: () => find("#halt").click(),
      output: () => find("#output").textContent,
    }""",
)
PYSCRIPT = Contestant(
    "PyScript",
    "py-editor/",
    ".cm-content",
    """{
      runButton: () => find(".py-editor-run-button:not(.running)"),
      stop() { window.confirm = () => true; find(".py-editor-run-button").click(); },
      output: () => find(".py-editor-output").textContent,
    }""",
)


@dataclass(frozen=True)
class Race:
    contestants: tuple  # the first is compared with the others
    files: dict  # by URL path
    code: str
    output: str


def box_race(folder):
    build(folder)
    box = folder / "boxes/freshness.py"
    output = subprocess.check_output([sys.executable, "-Xutf8", box], encoding="utf-8")
    code = box.read_text("utf-8")
    return Race((PROOFBOX, STOCK, PYSCRIPT), all_files(folder, code), code, output)


def numpy_race(folder):
    """Stock Pyodide fetches its wheel while it starts. PyScript would first need micropip."""
    write(folder, "lessons/ap/lesson.md", f"# AP\n\n```python run\n{NUMPY_CODE}```\n")
    write(folder, "lessons/ap/lesson.toml", 'packages = ["numpy"]')
    build(folder)
    (numpy,) = offer_of({folder / "lessons/ap/lesson.toml": ["numpy"]}, folder).packages
    lean = write(folder, f"peers/{numpy.wheel.name}", "")
    with zipfile.ZipFile(numpy.wheel) as old, zipfile.ZipFile(lean, "w") as new:
        for member in old.infolist():
            if not FOR_DEVELOPERS.search(member.filename):
                new.writestr(member, old.read(member))
    files = all_files(folder, NUMPY_CODE, [f"/{lean.name}"])
    return Race((replace(PROOFBOX, path="ap/"), STOCK), files, NUMPY_CODE, "AP 0.806\n")


def snippets_race(folder):
    """A page of many snippets, against one that has only the first of them."""
    write_snippet_course(folder, 1)
    text = (folder / "lessons/snippets0/lesson.md").read_text("utf-8")
    write(folder, "lessons/one/lesson.md", text.partition("## Step 1")[0])
    build(folder)
    pages = {"30 snippets": "snippets0/", "One snippet": "one/"}
    contestants = tuple(replace(PROOFBOX, name=name, path=path) for name, path in pages.items())
    return Race(contestants, all_files(folder, ""), "", "lesson 0, step 0: 0.5\n")


def build(folder):
    command = [sys.executable, "-P", "-m", "proofbox"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def all_files(folder, code, wheels=()):
    """The built site's and the peers', by URL path."""
    addresses = f"{json.dumps(wheels)}.map((path) => location.origin + path)"
    write(folder, "peers/stock/index.html", STOCK_PAGE.replace("BOX", html.escape(code)))
    write(folder, "peers/stock/worker.js", STOCK_WORKER.replace("PACKAGES", addresses))
    write(folder, "peers/py-editor/index.html", PYSCRIPT_PAGE.replace("BOX", code))
    packages = SITE / "node_modules"
    roots = [
        ("/", folder / "dist"),
        ("/", folder / "peers"),
        ("/pyodide/", packages / "pyodide"),
        ("/pyscript/dist/", packages / "@pyscript/core/dist"),
    ]
    return {
        prefix + path.relative_to(root).as_posix(): path
        for prefix, root in roots
        for path in root.rglob("*")
        if path.is_file() and path.suffix != ".map"
    }
