"""Puts modules' bytecode on the heap, so that the light edition imports them without any file."""

import _imp
import gc
import os
import sys
import zipimport
from typing import Any

ARCHIVE = sys.path[0]
FROZEN = ("_frozen_importlib", "_frozen_importlib_external", "zipimport")

zips: Any = zipimport  # its private parts have no type stubs
read_from_file = zips._get_data
carried: dict[str, bytes] = {}


def loaded_files() -> list[str]:
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    return [spec.origin for spec in specs if spec and str(spec.origin).startswith(ARCHIVE)]


def carry(module_files: list[str]) -> None:
    loaded = loaded_files()
    for entry in zips._zip_directory_cache[ARCHIVE].values():
        if entry and entry[0] in module_files and entry[0] not in loaded:
            carried[entry[0]] = read_from_file(ARCHIVE, entry)
    for folder in sorted({os.path.dirname(file) for file in module_files}):  # noqa: PTH120
        sys.path_importer_cache[folder] = zipimport.zipimporter(folder)
    zips._get_data = _read
    # The frozen modules are loaded, and their bytecode is dropped from the light edition.
    vars(_imp).update(find_frozen=_find_frozen, get_frozen_object=_needs_full)
    gc.collect()


def _read(archive: str, entry: tuple[str, ...]) -> Any:
    return carried.get(entry[0]) or read_from_file(archive, entry)


def _find_frozen(name: str) -> None:
    if name in FROZEN:
        _needs_full()


def _needs_full(*_: object) -> None:
    os.abort()
