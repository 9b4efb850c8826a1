"""`proofbox audit`."""

import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from proofbox.audit.audit_file import read_plan
from proofbox.audit.printed import as_sql, as_text
from proofbox.audit.report import as_json
from proofbox.audit.scorecard import audit
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import write_if_changed
from proofbox.plumbing.paths import PACKAGE, shown

EXAMPLE = PACKAGE / "audit" / "example"


def run(arguments: Namespace) -> int:
    path = arguments.file
    if arguments.example:
        path = write_example(arguments.example)
        print(f"Wrote an example to {shown(path)}. Its audit:\n")
    return report(path, arguments.json, arguments.show_sql)


def report(path: Path, json_file: Path | None, show_sql: bool) -> int:
    """Print the scorecard. Returns 0 if every field is GO, else 1."""
    plan = read_plan(path)
    if json_file:
        _refuse_to_overwrite(json_file, [path, *plan.files()])
    card = audit(plan)
    if show_sql:
        print(as_sql(card), end="\n\n")
    print(as_text(card))
    if json_file:
        _write(json_file, json.dumps(as_json(card), indent=2) + "\n")
    return 0 if card.passed else 1


def write_example(folder: Path) -> Path:
    """Copy the example into the folder, overwriting nothing. Returns its audit file."""
    contents = {folder / file.name: file.read_bytes() for file in sorted(EXAMPLE.iterdir())}
    for copy, content in contents.items():
        if copy.exists() and not (copy.is_file() and copy.read_bytes() == content):
            raise InputError(
                f"{shown(copy)} is already there, and is not the example's. Name another folder."
            )
    for copy, content in contents.items():
        _write(copy, content)
    return folder / "audit.toml"


def _refuse_to_overwrite(json_file: Path, inputs: Iterable[Path]) -> None:
    if not json_file.exists():
        return
    if not json_file.is_file():
        raise InputError(f"--json {shown(json_file)} is not a plain file. Give a file's name.")
    if any(json_file.samefile(file) for file in inputs):
        raise InputError(
            f"--json {shown(json_file)} is one of the audit's inputs. Name another file."
        )


def _write(path: Path, content: str | bytes) -> None:
    try:
        write_if_changed(path.resolve(), content)
    except OSError as error:
        message = f"{shown(path)} cannot be written: {error.strerror}. Name another place."
        raise InputError(message) from None
