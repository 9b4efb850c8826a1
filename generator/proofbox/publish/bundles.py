"""The site's scripts and styles, bundled once for each state of their sources."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.runtime.node import esbuild

SOURCE_FOLDERS = ("box", "page", "runtime", "styles")
# Loaded by a <script> tag or as a worker.
SCRIPTS = (
    "page/embed.ts",
    "page/hosted.ts",
    "page/index.ts",
    "page/lesson.ts",
    "page/service-worker.ts",
    "page/single-file.ts",
)
# Loaded by import().
MODULES = ("box/editor/editor.ts", "page/embedded.ts")
STYLES = ("styles/page.css", "styles/box.css", "styles/embedded-tasks.css")

# esbuild flattens and prefixes the CSS for them.
OLDEST_BROWSERS = "safari16.4,ios16.4,chrome111,firefox115"


@dataclass(frozen=True)
class Bundles:
    folder: Path

    def text(self, name: str) -> str:
        return _text(self.folder / name)

    def packages(self) -> list[str]:
        """The npm packages that have code in a bundle."""
        return self.text("packages.txt").splitlines()


def build_bundles() -> Bundles:
    sources = sorted(
        path for folder in SOURCE_FOLDERS for path in (SITE / folder).rglob("*") if path.is_file()
    )
    key = digest(Path(__file__), SITE / "package-lock.json", *sources)
    return Bundles(cached_folder("bundles", key, _fill))


@functools.cache
def _text(path: Path) -> str:
    return path.read_text("utf-8").strip()


def _fill(folder: Path) -> None:
    report = folder / "report.json"
    common = (f"--outdir={folder}", "--entry-names=[name]", f"--target={OLDEST_BROWSERS}")
    esbuild(*common, "--format=iife", *SCRIPTS, *STYLES)
    esbuild(*common, "--format=esm", f"--metafile={report}", *MODULES)
    outputs = json.loads(report.read_text("utf-8"))["outputs"].values()
    used = {name for output in outputs for name in output["inputs"] if "node_modules/" in name}
    packages = sorted({_package(name) for name in used})
    (folder / "packages.txt").write_text("\n".join(packages), "utf-8")


def _package(file: str) -> str:
    """`@scope/name` or `name`, from the path of one of the package's files."""
    parts = file.rpartition("node_modules/")[2].split("/")
    return "/".join(parts[: 2 if parts[0].startswith("@") else 1])
