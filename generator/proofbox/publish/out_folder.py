"""What to write into --out and what to take away, touching only files that Proofbox wrote."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import Content, holds, read_text
from proofbox.plumbing.paths import shown
from proofbox.publish.memo import Latest, version

LEDGER = ".proofbox-files"
_compared = Latest[bool]()


@dataclass(frozen=True)
class Update:
    folder: Path
    files: dict[Path, Content]
    outdated: list[Path]

    def remove_emptied_folders(self) -> None:
        for path in self.outdated:
            for parent in path.relative_to(self.folder).parents[:-1]:
                with suppress(OSError):  # it still holds something
                    (self.folder / parent).rmdir()


def plan(folder: Path, site: Mapping[str, Content]) -> Update:
    ours = _ledger(folder)
    due = {name for name, content in site.items() if not _holds(folder / name, content)}
    for name in sorted(due - ours):
        if (path := folder / name).exists():
            raise InputError(
                f"{shown(path)} was not written by Proofbox, and the site needs that name. "
                "Move it away, or choose another --out."
            )
    # Pages go last, so that none ever names a file that is not there yet.
    names = sorted(site, key=lambda name: (not name.startswith("assets/"), name))
    files: dict[Path, Content] = {folder / LEDGER: "".join(f"{name}\n" for name in names)}
    files |= {folder / name: site[name] for name in names if name in due}
    outdated = [folder / name for name in sorted(ours - set(site))]
    return Update(folder, files, [path for path in outdated if _is_file_inside(path, folder)])


def _holds(path: Path, content: Content) -> bool:
    if not path.is_file():
        return False
    inputs = version(path), version(content) if isinstance(content, Path) else content
    return _compared.get(path, inputs, lambda: holds(path, content))


def _ledger(folder: Path) -> set[str]:
    path = folder / LEDGER
    return set(read_text(path).splitlines()) if path.is_file() else set()


def _is_file_inside(path: Path, folder: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())
