"""Imports what a zip holds at its top, and lists each module that this loads. See archives.py."""

import sys
import zipfile
from contextlib import suppress
from pathlib import Path

with zipfile.ZipFile("/tmp/given.zip") as archive:
    archive.extractall("/tmp/package")
sys.path.append("/tmp/package")
loaded = []
with suppress(BaseException):  # it may need another package, and then nothing is known
    for folder in Path("/tmp/package").glob("*/__init__.pyc"):
        __import__(folder.parent.name)
    loaded = list(sys.modules)
Path("/tmp/made").write_text(" ".join(loaded))
