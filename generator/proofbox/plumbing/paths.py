"""Where the shipped files and an author's folders are, in a checkout and when installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent.parent
SITE = _SHIPPED / "site"
SHIPPED_LESSONS = sorted(PACKAGE.glob("*/lessons"))  # of each course that the package carries
SHIPPED_RESULTS = _SHIPPED / "stored_results"
# An author's folders, relative to where a command runs. Each has an option of its name.
FOLDERS = {
    "results": Path("stored_results"),
    "boxes": Path("boxes"),
    "out": Path("dist"),
    "lessons": Path("lessons"),
}


def shown(path: Path) -> str:
    """A path as a message gives it: relative to the working folder when it lies inside."""
    path = path.absolute()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
