"""A package's files as the worker unpacks them. A large package comes in two parts.

The first has all that importing it loads. In place of each other subpackage it has a stand-in,
whose import begins the job again with the second part.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from proofbox.runtime import bytecode
from proofbox.runtime.scripts import GUEST

IMPORTER = GUEST / "import_zip.py"
SMALLEST_TO_SPLIT = 2_000_000  # bytes, unpacked
STAND_IN = b"import _host; _host.request('import', __name__.encode())"


class Archives(NamedTuple):
    first: bytes
    second: bytes | None = None
    deferred: tuple[str, ...] = ()  # the subpackages in the second


def archives_of(sources: Mapping[str, bytes]) -> Archives:
    files = _compiled(sources)
    deferred = _unloaded(files) if sum(map(len, files.values())) >= SMALLEST_TO_SPLIT else []
    if not deferred:
        return Archives(_joined(files))
    folders = tuple(f"{name.replace('.', '/')}/" for name in deferred)
    # Other files stay, since code may open them by their path.
    second = {
        name: content
        for name, content in files.items()
        if name.startswith(folders) and name.endswith((".pyc", ".so"))
    }
    first = {name: content for name, content in files.items() if name not in second}
    first |= _compiled({f"{folder}__init__.py": STAND_IN for folder in folders})
    return Archives(_joined(first), _joined(second), tuple(deferred))


def _compiled(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    return bytecode.compiled(sources, bytecode.NO_COLUMNS)


def _unloaded(files: Mapping[str, bytes]) -> list[str]:
    loaded = bytecode.in_pyodide(IMPORTER, files, {}).decode().split()
    paths = (name.split("/") for name in files)
    inner = [path[:2] for path in paths if path[2:] == ["__init__.pyc"] and path[0] in loaded]
    return sorted({".".join(path) for path in inner} - set(loaded))


def _joined(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's name and size, and then the files."""
    sizes = [(name, len(content)) for name, content in files.items()]
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])
