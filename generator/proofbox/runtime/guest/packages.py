"""Brings packages into the full edition, for site/runtime/worker/full-machine.ts."""

import sys

FOLDER = "/packages"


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
