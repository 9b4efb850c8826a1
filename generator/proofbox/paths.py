"""Where the shipped files and the cache are, in a checkout and when installed."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
_SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent.parent
SITE = _SHIPPED / "site"
SHIPPED_RESULTS = _SHIPPED / "stored_results"
# An author's folders, relative to where a command runs. Each has an option of its name.
FOLDERS = {
    "results": Path("stored_results"),
    "boxes": Path("boxes"),
    "out": Path("dist"),
    "lessons": Path("lessons"),
}


def cache_folder(name: str) -> Path:
    """A folder for what can be made again. PROOFBOX_CACHE moves all of them."""
    root = Path(os.environ.get("PROOFBOX_CACHE") or platformdirs.user_cache_dir("proofbox"))
    root.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds figures from private data
    folder = root.resolve() / name
    folder.mkdir(exist_ok=True)
    return folder


def shown(path: Path) -> str:
    """A path as a message gives it: relative to the working folder when it lies inside."""
    path = path.absolute()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
