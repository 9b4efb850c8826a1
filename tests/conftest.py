import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shop_data():
    """The folder with the full UCI data, which the checkout does not hold."""
    folder = os.environ.get("PROOFBOX_TEST_DATA")
    if not folder:
        pytest.skip("needs the full shop data: set PROOFBOX_TEST_DATA to its folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def browser():
    from proofbox.browser.launch import chromium

    with chromium() as launched:
        yield launched
