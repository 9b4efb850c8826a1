import errno
import os
import shutil

import pytest

from proofbox.plumbing.cache import cache_folder, cached_folder
from proofbox.plumbing.errors import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOX_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def fill(folder):
    (folder / "deep").mkdir()
    (folder / "deep/file").write_text("whole")


def never(folder):
    pytest.fail("it was made again")


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_text("who"),
        lambda file: (file.write_text("WHOLE"), os.utime(file, (0, 0))),
        lambda file: file.unlink(),
        lambda file: [each.unlink() for each in file.parents[2].rglob("*") if each.is_file()],
        lambda file: next(file.parents[2].glob("*.seal")).write_text('{"deep/'),
    ],
    ids=["cut", "altered", "removed", "all files removed", "seal cut"],
)
def test_a_damaged_folder_is_made_again(damage):
    damage(cached_folder("kind", "key", fill) / "deep/file")
    assert (cached_folder("kind", "key", fill) / "deep/file").read_text() == "whole"


def test_a_copied_cache_is_still_good(cache, tmp_path, monkeypatch):
    cached_folder("kind", "key", fill)
    shutil.copytree(cache, tmp_path / "copy", copy_function=shutil.copy)
    monkeypatch.setenv("PROOFBOX_CACHE", str(tmp_path / "copy"))
    assert cached_folder("kind", "key", never).is_relative_to(tmp_path / "copy")


def test_it_is_private_inside_a_folder_that_is_not(cache):
    (cache / "old").mkdir(0o755, parents=True)
    assert {cache_folder(name).stat().st_mode & 0o777 for name in ("old", "new")} == {0o700}


def test_a_full_disk_is_named_and_nothing_is_left(cache):
    def overflow(folder):
        fill(folder)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(InputError, match=r"No space left.*set PROOFBOX_CACHE"):
        cached_folder("kind", "key", overflow)
    assert not list(cache.rglob("file"))


def test_a_cache_that_cannot_be_made_is_named(cache):
    cache.write_text("a file")
    with pytest.raises(InputError, match="Cannot write the cache"):
        cached_folder("kind", "key", fill)
