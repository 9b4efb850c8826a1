"""A wheel, made into a file of the site: without what only developers need, and as bytecode."""

import email
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from email.message import Message
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.runtime import bytecode
from proofbox.runtime.packages import archives, browser
from proofbox.runtime.stages import pack

FOR_COMPILERS = {".a", ".c", ".cpp", ".h", ".hpp", ".lib", ".pxd", ".pyi", ".pyx"}
LICENCE_FILE = re.compile(r"(?i)[^/]+\.dist-info/(licenses/.+|(licen[cs]e|copying|notice)[^/]*)")
USEFUL_METADATA = {"METADATA", "entry_points.txt", "top_level.txt"}


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    modules: tuple[str, ...]  # what can be imported from it, at the top level
    requires: tuple[str, ...]  # names of packages
    files: tuple[Path, ...]  # its one or two parts, named by their hashes
    deferred: tuple[str, ...]  # the subpackages in the second
    wheel: Path
    is_local: bool  # the wheel is the author's own, and in no index
    pythons: str  # the versions of Python that it is for, such as ">=3.12"
    licence: str = field(repr=False)

    def described(self, name_of: Callable[[Path], str]) -> list[dict[str, object]]:
        """Each part as a `Package` in site/runtime/packages.ts."""
        parts = (self.modules, self.requires), (self.deferred, (self.name,))
        return [
            {
                "name": self.name,
                "modules": modules,
                "requires": requires,
                "file": {"name": name_of(file), "size": file.stat().st_size},
            }
            for file, (modules, requires) in zip(self.files, parts, strict=False)
        ]


def package_of(wheel: Path, is_local: bool) -> Package:
    code = Path(__file__), Path(archives.__file__), bytecode.COMPILER, archives.IMPORTER
    key = digest(wheel, *code, json.dumps(browser.markers()))
    folder = cached_folder("packages", key, lambda draft: _prepare(wheel, draft))
    facts = json.loads((folder / "facts.json").read_bytes())
    facts |= {name: tuple(facts[name]) for name in ("modules", "requires", "deferred")}
    files = tuple(folder / name for name in facts["files"])
    return Package(**facts | {"files": files}, wheel=wheel, is_local=is_local)


def _prepare(wheel: Path, folder: Path) -> None:
    files = bytecode.unzipped(wheel.read_bytes())
    about = next(name for name in files if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
    metadata = email.message_from_string(files[about].decode(errors="replace"))
    name = canonicalize_name(metadata["Name"])
    print(f"Preparing {name} for the browser (first run only) ...", file=sys.stderr)
    kept = dict(_needed(files))
    code = [path for path in kept if path.endswith((".py", ".so"))]
    modules = {re.split(r"[./]", path)[0] for path in code if ".libs/" not in path}
    *parts, deferred = archives.archives_of(kept)
    facts = {
        "name": name,
        "version": metadata["Version"],
        "modules": sorted(filter(str.isidentifier, modules)),
        "requires": sorted(set(_requirements(metadata))),
        "files": [pack(f"package-{name}", part, folder)["name"] for part in parts if part],
        "deferred": deferred,
        "pythons": metadata.get("Requires-Python", ""),
        "licence": _licence(metadata, files),
    }
    (folder / "facts.json").write_text(json.dumps(facts))


def _needed(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        path = PurePosixPath(re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", name))
        if name.endswith("/") or path.suffix in FOR_COMPILERS or "tests" in path.parts[:-1]:
            continue
        if not path.parts[0].endswith((".data", ".dist-info")) or path.name in USEFUL_METADATA:
            yield str(path), content


def _requirements(metadata: Message) -> Iterator[str]:
    for requirement in map(Requirement, metadata.get_all("Requires-Dist", [])):
        if not requirement.marker or requirement.marker.evaluate(browser.markers()):
            yield canonicalize_name(requirement.name)


def _licence(metadata: Message, files: Mapping[str, bytes]) -> str:
    classifiers = [text for text in metadata.get_all("Classifier", []) if "License ::" in text]
    stated = metadata["License-Expression"] or metadata["License"] or ", ".join(classifiers)
    texts = [
        f"{name.partition('/')[2]}:\n\n{content.decode(errors='replace').strip()}"
        for name, content in sorted(files.items())
        if LICENCE_FILE.fullmatch(name) and content
    ]
    summary = (
        f"Version {metadata['Version']}. Licence: {stated or 'not stated'}. Proofbox leaves out "
        "its tests and compiles the rest to bytecode. The source is in its wheel."
    )
    return "\n\n".join([summary, *texts])
