"""The files that pages load by a name that holds the hash of their contents."""

from dataclasses import dataclass
from pathlib import Path

from proofbox.plumbing.files import digest
from proofbox.publish.bundles import Bundles
from proofbox.runtime import Runtime


@dataclass(frozen=True)
class Assets:
    """What a lesson's page loads after its HTML."""

    files: dict[str, Path]
    first: frozenset[str]  # enough to edit and run a box that needs only the light edition
    spec: dict[str, object]  # `Assets` in site/box/session.ts

    @property
    def stamp(self) -> str:
        return digest(*sorted(self.files))


def lesson_assets(runtime: Runtime, bundles: Bundles) -> Assets:
    editor = bundles.folder / "editor.js"
    name = hashed_name(editor.name, editor)
    return Assets(
        files={**runtime.files, name: editor},
        first=frozenset({*runtime.first, runtime.everyday, name}),
        spec={"runtime": runtime.manifest, "editor": name},
    )


def hashed_name(name: str, content: bytes | Path) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{stem}.{digest(content)}.{suffix}"
