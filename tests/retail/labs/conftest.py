import pytest

from lab_support import LESSONS, request_for, run_lab
from synthetic_shop import make_shop


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    """So that no test is answered by an earlier run's fits."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A small private shop's request, and what both labs find there."""
    folder = tmp_path_factory.mktemp("small")
    settings = 'lags = ["12h", "14d", "90d"]\nhorizon_days = 45\nname = "Tidy"\ncurrency = "kr"'
    request = request_for(folder, make_shop(customers=130, months=21), settings=settings, seeds=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOX_CACHE", str(folder / "cache"))
        return request, {lesson: run_lab(lesson, request) for lesson in LESSONS}
