"""Writes a zip again with bytecode for its sources, uncompressed and undated."""

import importlib.util
import marshal
import warnings
import zipfile

UNCHECKED_HASH = (1).to_bytes(4, "little")


def compiled(name: str, content: bytes) -> tuple[str, bytes]:
    try:
        code = name.endswith(".py") and compile(content, name, "exec", dont_inherit=True)
    except SyntaxError:  # a template, say, that is never imported
        code = False
    if not code:
        return name, content
    return f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + bytes(8) + marshal.dumps(code)


warnings.simplefilter("ignore")
with zipfile.ZipFile("/tmp/given.zip") as old, zipfile.ZipFile("/tmp/made", "w") as new:
    for member in old.namelist():
        name, content = compiled(member, old.read(member))
        new.writestr(zipfile.ZipInfo(name), content)
