"""Running jobs on every core or on a Dask cluster, and keeping each result as it arrives."""

import contextlib
import functools
import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import joblib
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from proofbox.plumbing.errors import InputError
from proofbox.retail.labs.fit_cache import keep

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


def run_jobs(
    jobs: Iterable[Any], folder: Path, *, done: int, total: int, title: str, dask: str | None
) -> None:
    """Each job is a `delayed` call that returns the files to keep in `folder`, by name."""
    if done == total:
        return
    pause = 0.1 if sys.stderr.isatty() else 10  # a log gets a line for each redrawing
    with (
        _backend(dask),
        tqdm(desc=title, initial=done, total=total, unit="job", mininterval=pause) as progress,
    ):
        calls = (joblib.delayed(_on_one_thread)(job, *arguments) for job, arguments, _ in jobs)
        finished = joblib.Parallel(-1, return_as="generator_unordered", batch_size=1)(calls)
        with contextlib.closing(finished):  # which stops the workers, if the lab is stopped
            for files in finished:
                for name, content in files.items():
                    keep(folder / name, content)
                progress.update()


def _on_one_thread(job: Callable[..., dict[str, bytes]], *arguments: object) -> dict[str, bytes]:
    with _thread_pools().limit(limits=1):
        return job(*arguments)


@functools.cache
def _thread_pools() -> ThreadpoolController:
    import sklearn.ensemble  # noqa: F401 - the controller sees only libraries that are loaded

    gc.freeze()  # without psutil, joblib's workers sweep all that was imported once a second
    return ThreadpoolController()


@contextlib.contextmanager
def _backend(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("Dask is not installed. Run: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except OSError, ValueError:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one, and give its address as "
            f"tcp://HOST:PORT."
        ) from None
    with client, joblib.parallel_config(backend="dask"):
        try:
            client.wait_for_workers(1, WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {address} has no workers. Add one.") from None
        yield
