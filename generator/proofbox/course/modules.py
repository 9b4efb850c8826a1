"""Importing a lesson's Python files as they are on disk now."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from proofbox.plumbing.files import digest

PREFIX = "proofbox_lesson_"


def import_from(folder: Path, version: str, module: str) -> ModuleType:
    """Each version of a folder is its own package, so it shadows nothing and is never stale."""
    package = PREFIX + digest(str(folder), version)
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = importlib.util.module_from_spec(spec)
        PathFinder.invalidate_caches()
    return importlib.import_module(f"{package}.{module}")


class _WithoutBytecode(SourceFileLoader):
    """Python trusts bytecode if the file's length and second agree, as after two quick saves."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithoutBytecode(name, spec.loader.path)
        return spec


sys.meta_path.insert(0, _Finder())
