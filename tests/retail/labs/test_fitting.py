"""Each distinct model is fitted once, whatever happens in between, and wherever it runs."""

import os
import socket

import joblib
import numpy as np
import pytest
from distributed import LocalCluster
from sklearn.ensemble import HistGradientBoostingClassifier

from lab_support import run_lab
from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.labs import fitting, workers
from proofbox.retail.labs.fit_cache import work_folder
from proofbox.retail.labs.fitting import Arm, fit_arms


def arm(rows=60, seed=0):
    trained = np.random.default_rng(seed).integers(0, 3, (rows, 2)) * 1.0
    labels = np.random.default_rng(seed).random(rows) < trained[:, 0] / 3
    return Arm(trained, labels, trained[:30])


class Fits(list):
    """The seed of each fit, and after how many the author presses Ctrl+C."""

    limit = None


@pytest.fixture
def fits(monkeypatch):
    seen, real = Fits(), fitting._fit

    def counted(trained, labels, seed):
        if len(seen) == seen.limit:
            raise KeyboardInterrupt
        seen.append(seed)
        return real(trained, labels, seed)

    monkeypatch.setattr(fitting, "_fit", counted)
    with joblib.parallel_config("sequential"):
        yield seen


@pytest.mark.parametrize(("rows", "seeds"), [(10_000, [0]), (10_001, [0, 1])])
def test_seeds_are_fitted_apart_only_where_they_matter(rows, seeds, fits, tmp_path):
    one = arm(rows)
    files = fit_arms({"a": one}, tmp_path, Request(seeds=2), "")["a"]
    assert fits == seeds
    model = HistGradientBoostingClassifier(random_state=1).fit(one.trained, one.labels)
    assert np.load(files[1]).tolist() == model.predict_proba(one.served)[:, 1].tolist()


def test_a_model_serves_other_arms_and_later_labs(fits, tmp_path):
    one = arm()
    others = [Arm(one.trained, one.labels, one.served + shift) for shift in (1, 2)]
    fit_arms({"a": one, "c": others[0]}, tmp_path, Request(), "")
    files = fit_arms({"later": others[1]}, tmp_path, Request(), "")
    assert len(fits) == 1
    assert len(np.load(files["later"][0])) == 30


def test_an_interrupted_lab_resumes(fits, tmp_path):
    arms = {seed: arm(seed=seed) for seed in range(5)}
    fits.limit = 3
    with pytest.raises(KeyboardInterrupt):
        fit_arms(arms, tmp_path, Request(), "")
    fits.limit = None
    for _ in range(2):
        files = fit_arms(arms, tmp_path, Request(), "")
        assert len(fits) == 5
    assert all(paths[0].exists() for paths in files.values())


def test_other_labels_or_another_library_version_are_fitted_again(fits, tmp_path, monkeypatch):
    one = arm()
    fit_arms({"a": one, "b": Arm(one.trained, ~one.labels, one.served)}, tmp_path, Request(), "")
    monkeypatch.setattr(fitting, "version", lambda name: "0.1")
    fit_arms({"a": one}, tmp_path, Request(), "")
    assert len(fits) == 3


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:-40], lambda whole: whole.swapcase()]
)
def test_a_damaged_file_is_made_again(damage, fits, tmp_path):
    fit_arms({"a": arm()}, tmp_path, Request(), "")
    [scores] = tmp_path.glob("*.npy")
    whole = scores.read_bytes()
    for path in tmp_path.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    fit_arms({"a": arm()}, tmp_path, Request(), "")
    assert (len(fits), scores.read_bytes()) == (2, whole)


def test_fits_of_data_long_unused_are_cleared():
    old, recent = work_folder("old"), work_folder("recent")
    os.utime(old, (0, 0))
    work_folder("new")
    assert (old.exists(), recent.exists()) == (False, True)


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    )


@pytest.mark.slow
def test_a_dask_cluster_gives_identical_results(small):
    request, results = small
    with local_cluster(1) as cluster:
        remote = Request(request.data, request.settings, request.seeds, cluster.scheduler_address)
        assert run_lab("freshness", remote) == results["freshness"]
        assert cluster.scheduler.n_tasks >= 3


def test_a_scheduler_that_is_not_there_or_has_no_workers(tmp_path, monkeypatch):
    with socket.socket() as unused, monkeypatch.context() as patch:
        patch.setattr(workers, "CONNECT_SECONDS", 0.3)
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            fit_arms({"a": arm()}, tmp_path, Request(dask=address), "")
    monkeypatch.setattr(workers, "WORKER_SECONDS", 0.3)
    with local_cluster(0) as cluster, pytest.raises(InputError, match="has no workers"):
        fit_arms({"a": arm()}, tmp_path, Request(dask=cluster.scheduler_address), "")


@pytest.mark.parametrize("count", [1, 2, 5])
def test_distinct_rows_give_back_every_table(count):
    random = np.random.default_rng(count)
    values = [np.nan, 0.1, np.nextafter(0.1, 1)]
    tables = [random.choice(values, (random.integers(60, 90), 2)) for _ in range(count)]
    rows, places = fitting.distinct_rows(tables)
    assert len(rows) == len(values) ** 2
    for table, at in zip(tables, places, strict=True):
        np.testing.assert_array_equal(rows[at], table)
