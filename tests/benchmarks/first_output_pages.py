"""The three pages that are timed, and the scripts that press their buttons."""

import html
import json
from dataclasses import dataclass

from proofbox.plumbing.paths import SITE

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
const loading = loadPyodide({ stdout: (line) => postMessage(line) });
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
    "proof-box >> role=textbox",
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
PEERS = (STOCK, PYSCRIPT)


def all_files(site, box, folder):
    """Every file of all three, by URL path. The peers' pages are written to `folder`."""
    for name, text in {
        "stock/index.html": STOCK_PAGE.replace("BOX", html.escape(box)),
        "stock/worker.js": STOCK_WORKER,
        "py-editor/index.html": PYSCRIPT_PAGE.replace("BOX", box),
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    packages = SITE / "node_modules"
    roots = [
        ("/", site),
        ("/", folder),
        ("/pyodide/", packages / "pyodide"),
        ("/pyscript/dist/", packages / "@pyscript/core/dist"),
    ]
    return {
        prefix + path.relative_to(root).as_posix(): path
        for prefix, root in roots
        for path in root.rglob("*")
        if path.is_file() and path.suffix != ".map"
    }
