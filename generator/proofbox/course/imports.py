"""What one of a lesson's Python files imports, itself or through the lesson's other files."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from proofbox.plumbing.files import read_text


@dataclass
class Imports:
    own: set[str]  # the lesson's modules, the first one too
    packages: set[str] = field(default_factory=set)


def imports_of(folder: Path, module: str) -> Imports:
    """The files must parse, so load the module first."""
    imports, pending = Imports({module}), [module]
    while pending:
        path = folder / f"{pending.pop()}.py"
        for name in _imported(path):
            if not name.startswith("."):
                imports.packages.add(name)
            elif (own := name[1:]) not in imports.own and (folder / f"{own}.py").is_file():
                imports.own.add(own)
                pending.append(own)
    return imports


def share_code(folder: Path, one: str, other: str) -> bool:
    if not all((folder / f"{module}.py").is_file() for module in (one, other)):
        return False
    return bool(imports_of(folder, one).own & imports_of(folder, other).own)


def _imported(path: Path) -> Iterator[str]:
    """Top-level names, with a leading dot for a relative import."""
    for node in ast.walk(ast.parse(read_text(path), path)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            dot = "." if isinstance(node, ast.ImportFrom) and node.level else ""
            if isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module]
            yield from (dot + name.partition(".")[0] for name in names)
