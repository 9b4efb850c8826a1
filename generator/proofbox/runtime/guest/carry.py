"""Lets the light edition, which has no files, import the everyday modules through its worker."""

import gc
import posix
import sys
import zipimport

import _host as host  # type: ignore[import-not-found]

ARCHIVE = sys.path[0]
ELSEWHERE = ("", b"")  # a zip directory's entry for any module that only the full edition has

zips = vars(zipimport)  # its private parts have no type stubs


def loaded_files() -> list[str]:
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    return [spec.origin for spec in specs if spec and str(spec.origin).startswith(ARCHIVE)]


def carry(module_files: list[str], out: str) -> None:
    """Write their bytecode to one file, and keep of the zip's directory only where each lies."""
    wanted = set(module_files) - set(loaded_files())
    directory = zips["_zip_directory_cache"][ARCHIVE]
    with open(out, "wb") as file:  # noqa: PTH123 - pathlib would stay on the heap
        for name, entry in directory.items():
            if entry and entry[0] in wanted:
                start = file.tell()
                file.write(zips["_get_data"](ARCHIVE, entry))
                directory[name] = (entry[0], b"%d %d" % (start, file.tell()))
            elif entry:
                directory[name] = ELSEWHERE
    for folder in sorted({file.rpartition("/")[0] for file in module_files}):
        sys.path_importer_cache[folder] = zipimport.zipimporter(folder)
    zips["_get_data"] = _read
    gc.collect()


def _read(archive: str, entry: tuple[str, bytes]) -> bytes:
    if entry is ELSEWHERE:
        posix.abort()  # which moves the job to the full edition
    return bytes(host.request("everyday", entry[1]))
