"""What one of a lesson's Python files imports, itself or through the lesson's other files."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from proofbox.plumbing.files import read_text


@dataclass
class Imports:
    own: dict[str, tuple[Path, int]] = field(default_factory=dict)  # each with its import's line
    packages: set[str] = field(default_factory=set)


def imports_of(folder: Path, module: str) -> Imports:
    """The files must parse, so load the module first."""
    imports, pending = Imports(), [module]
    while pending:
        path = folder / f"{pending.pop()}.py"
        for name, line in _imported(path):
            if not name.startswith("."):
                imports.packages.add(name)
            elif (own := name[1:]) not in imports.own and (folder / f"{own}.py").is_file():
                imports.own[own] = path, line
                pending.append(own)
    return imports


def _imported(path: Path) -> Iterator[tuple[str, int]]:
    """Top-level names, with a leading dot for a relative import."""
    for node in ast.walk(ast.parse(read_text(path), path)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names]
            dot = "." if isinstance(node, ast.ImportFrom) and node.level else ""
            if isinstance(node, ast.ImportFrom) and node.module:
                names = [node.module]
            yield from ((dot + name.partition(".")[0], node.lineno) for name in names)
