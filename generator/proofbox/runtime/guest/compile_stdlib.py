"""Writes the stdlib's zip again with `-OO` bytecode for sources, uncompressed and undated."""

import importlib.util
import marshal
import sys
import zipfile

UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8) + marshal.dumps(code)


with zipfile.ZipFile(sys.path[0]) as sources, zipfile.ZipFile("/tmp/bytecode.zip", "w") as out:
    for name in sorted(set(sources.namelist())):
        if name.endswith(".py"):
            out.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(sources.read(name), name))
        else:
            out.writestr(zipfile.ZipInfo(name), sources.read(name))
