"""The files in stored_results/: their envelope, their seal and their layout."""

import importlib.metadata
import json
import platform
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path

from proofbox import __version__
from proofbox.course.imports import imports_of
from proofbox.course.lesson import Lesson
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest, read_text, write_together
from proofbox.plumbing.formats import NewerFormatError, require_format
from proofbox.plumbing.paths import shown
from proofbox.request import Request, Results

FORMAT = 1
PASSED_DATA_CHECK = "checked_against_data"
ENVELOPE = ("format", "libraries", PASSED_DATA_CHECK, "checksum")
CONTENTS = "contents.txt"
CONTENTS_HEADER = "# The lessons whose results belong here, so that a lost file is noticed.\n"
LINE_WIDTH = 120


def path_of(lesson: Lesson, folder: Path) -> Path:
    return folder / f"{lesson.name}.json"


def listed(folder: Path) -> set[str]:
    path = folder / CONTENTS
    lines = read_text(path).splitlines() if path.is_file() else []
    return {line.strip() for line in lines if line.strip() and not line.startswith("#")}


def read(lesson: Lesson, folder: Path) -> Results:
    """A lesson's results. Those of a lab are sealed; without a lab, the author writes the file."""
    path = path_of(lesson, folder)
    where = shown(path)
    remake = f"rerun `proofbox lab {lesson.name}`" if lesson.has("lab") else "mend it"
    fix = f"Restore it from version control, or {remake}."
    if not path.is_file():
        raise InputError(f"{where} is missing. {fix}")
    try:
        results: Results = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{where}:{error.lineno}: the file is cut or is not JSON ({error.msg}). {fix}"
        ) from None
    require_format(where, results, FORMAT, fix)
    if lesson.has("lab") and not _is_sealed(results):
        raise InputError(f"{where} was changed after its lab wrote it: the checksum is off. {fix}")
    return results


def for_publishing(lesson: Lesson, folder: Path) -> Results:
    """Empty for a lesson that has no results, and never had."""
    path = path_of(lesson, folder)
    if not (path.exists() or lesson.has("lab") or lesson.name in listed(folder)):
        return {}
    results = read(lesson, folder)
    if lesson.has_data_check and not results.get(PASSED_DATA_CHECK):
        raise InputError(
            f"{shown(path)} has not passed the check against the raw data. "
            f"Rerun `proofbox lab {lesson.name}`, which ends with that check."
        )
    return results


def previous(lesson: Lesson, folder: Path) -> Results | None:
    try:
        return read(lesson, folder)
    except NewerFormatError:
        raise
    except InputError:  # missing or damaged, which is what a rerun mends
        return None


def run_lab(lesson: Lesson, request: Request) -> Results:
    """What the lesson's lab finds, as it will read back from its file."""
    found = lesson.call("lab", "run", request)
    try:
        whole = {"format": FORMAT, "libraries": _libraries(lesson), **found}
        return dict(json.loads(json.dumps(whole, allow_nan=False, default=_plain)))
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{shown(lesson.folder / 'lab.py')}: `run` must return a dict that JSON can hold: "
            f"{error}."
        ) from None


def _plain(value: object) -> object:
    if not hasattr(value, "tolist"):  # numpy's arrays and scalars
        raise TypeError(f"it holds a {type(value).__name__}")
    return value.tolist()


def _libraries(lesson: Lesson) -> dict[str, str]:
    """The versions of what lab.py lists as LIBRARIES, or else of what it imports."""
    if lesson.defines("lab", "LIBRARIES"):
        names = lesson.load("lab").LIBRARIES
    else:
        providers = importlib.metadata.packages_distributions()
        packages = sorted(imports_of(lesson.folder, "lab").packages - {"proofbox"})
        names = [*providers.get(package, []) for package in packages]
    versions = {name: importlib.metadata.version(name) for name in names}
    return versions | {"python": platform.python_version(), "proofbox": __version__}


def write(all_results: Mapping[Lesson, Results], folder: Path) -> None:
    files = {
        path_of(lesson, folder): laid_out({**results, "checksum": _checksum(results)}) + "\n"
        for lesson, results in all_results.items()
    }
    names = sorted(listed(folder) | {lesson.name for lesson in all_results})
    files[folder / CONTENTS] = CONTENTS_HEADER + "".join(f"{name}\n" for name in names)
    write_together(files)


def laid_out(value: object, indent: str = "") -> str:
    """JSON with a row or a list of numbers on each line, so that a diff shows what moved."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        if _all_plain(value):
            return flat
        rows = [inner + laid_out(item, inner) for item in value]
    else:
        if _all_plain(value.values()) and len(flat) <= LINE_WIDTH:
            return flat
        rows = [f"{inner}{laid_out(key)}: {laid_out(item, inner)}" for key, item in value.items()]
    return flat[0] + "\n" + ",\n".join(rows) + "\n" + indent + flat[-1]


def _all_plain(items: Iterable[object]) -> bool:
    return not any(isinstance(item, dict | list) for item in items)


def _is_sealed(results: Results) -> bool:
    values = {key: results[key] for key in results if key != "checksum"}
    as_written = digest(json.dumps(values))  # how release 0.1.0 sealed a file
    return results.get("checksum") in (as_written, _checksum(results))


def _checksum(results: Results) -> str:
    """Of the values alone: another program may sort the keys, or write 1.0 as 1."""
    text = json.dumps({key: results[key] for key in results if key != "checksum"})
    values = json.loads(text, parse_int=_number, parse_float=_number)
    return digest(json.dumps(values, sort_keys=True))


def _number(text: str) -> int | float:
    number = json.loads(text)
    return int(Decimal(text)) if isinstance(number, int) or number.is_integer() else float(number)
