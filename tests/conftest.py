import os
from pathlib import Path

import pytest

from command_line import in_process, proofbox
from proofbox.plumbing.cache import cache_folder

TOOLS = ("npm", "runtime", "runtime-stages", "bundles", "wheels", "packages", "cpython-packages")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Only the tools, which take minutes to make, carry over from earlier runs."""
    folder = tmp_path_factory.mktemp("cache")
    for kind in TOOLS:
        (folder / kind).symlink_to(cache_folder(kind), target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOX_CACHE", str(folder))
        yield


@pytest.fixture(scope="session")
def shop_data():
    """The folder with the full UCI data, which the checkout does not hold."""
    folder = os.environ.get("PROOFBOX_TEST_DATA")
    if not folder:
        pytest.skip("needs the full shop data: set PROOFBOX_TEST_DATA to its folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def browser():
    from proofbox.check.browser.launch import chromium

    # A test's page is gone before optimised WebAssembly would pay for its compiling.
    with chromium("--js-flags=--liftoff-only") as launched:
        yield launched


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The shipped lessons, built as a user would."""
    folder = tmp_path_factory.mktemp("shipped")
    proofbox("build", cwd=folder)
    return folder / "dist"


@pytest.fixture
def author(tmp_path):
    """An author's folder that holds one new lesson, `tides`."""
    in_process("new", "tides", cwd=tmp_path)
    return tmp_path
