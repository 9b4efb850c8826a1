"""Brings packages into the full edition, for site/runtime/worker/full-machine.ts."""

import sys

ARCHIVE = "/tmp/package.zip"
FOLDER = "/packages"


def unpack(name: str) -> bytes:
    """Returns the paths of the package's shared libraries, a line each."""
    import zipfile
    from pathlib import Path

    with zipfile.ZipFile(ARCHIVE) as archive:
        paths = [archive.extract(member, f"{FOLDER}/{name}") for member in archive.namelist()]
    Path(ARCHIVE).unlink()
    return "\n".join(path for path in paths if path.endswith(".so")).encode()


def put_on_path(names: str) -> bytes:
    sys.path += [f"{FOLDER}/{name}" for name in names.split()]
    return b""


def import_all(modules: str) -> bytes:
    """Nothing if all went well."""
    try:
        for module in modules.split():
            __import__(module)
    except BaseException:
        return b"failed"
    return b""
