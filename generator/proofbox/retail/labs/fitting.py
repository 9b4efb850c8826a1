"""Fitting each distinct model once, and scoring with it every table that it is served."""

import functools
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import delayed
from numpy.typing import NDArray
lazy from sklearn.ensemble import HistGradientBoostingClassifier

from proofbox.plumbing.files import digest
from proofbox.request import Request
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.fit_cache import array_bytes, kept
from proofbox.retail.labs.workers import run_jobs

type Places = NDArray[np.intp]

# Up to this size the model holds nothing out for early stopping, so its seed has no effect.
SEEDLESS_ROWS = 10_000


@dataclass(frozen=True)
class Arm:
    trained: Floats
    labels: NDArray[np.bool_]
    served: Floats


def fit_arms[Name](
    arms: Mapping[Name, Arm], folder: Path, request: Request, title: str
) -> dict[Name, list[Path]]:
    """The file of each arm's scores, seed by seed. What `folder` holds is not made again."""
    code = digest(Path(__file__), version("scikit-learn"), version("numpy"))
    scores: dict[Name, list[Path]] = {name: [] for name in arms}
    models: dict[str, tuple[Arm, int]] = {}
    tables: dict[str, Floats] = {}
    missing: dict[str, dict[str, str]] = {}  # for each model and file of scores, the table
    for name, arm in arms.items():
        trained = digest(code, arm.trained.tobytes(), arm.labels.tobytes())
        served = digest(arm.served.tobytes())
        tables[served] = arm.served
        for seed in range(request.seeds):
            model_seed = seed if len(arm.labels) > SEEDLESS_ROWS else 0
            model = f"{trained}-{model_seed}.model"
            models[model] = arm, model_seed
            path = folder / f"{trained}-{model_seed}-{served}.npy"
            scores[name].append(path)
            if not kept(path):
                missing.setdefault(model, {})[path.name] = served

    @functools.lru_cache(maxsize=1)  # the seeds of a model follow each other
    def distinct(*served: str) -> tuple[Floats, list[Places]]:
        return distinct_rows([tables[name] for name in served])

    def job(model: str) -> Any:
        (arm, seed), fitted = models[model], kept(folder / model)
        rows, places = distinct(*missing[model].values())
        served = dict(zip(missing[model], places, strict=True))
        return delayed(_fit_and_score)(model, fitted, arm.trained, arm.labels, seed, rows, served)

    done = len(models) - len(missing)
    run_jobs(
        map(job, missing), folder, done=done, total=len(models), title=title, dask=request.dask
    )
    return scores


def distinct_rows(tables: Sequence[Floats]) -> tuple[Floats, list[Places]]:
    """Tables that one model is served share many rows. Gives each once, and each table's places."""
    rows = np.concatenate(tables)
    groups = pd.DataFrame(rows).groupby(list(range(rows.shape[1])), dropna=False).ngroup()
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    ends = np.cumsum([len(table) for table in tables])
    return rows[firsts], np.split(places, ends[:-1])


def _fit_and_score(
    name: str,
    fitted: bytes | None,
    trained: Floats,
    labels: NDArray[np.bool_],
    seed: int,
    rows: Floats,
    served: dict[str, Places],
) -> dict[str, bytes]:
    if min(labels.sum(), (~labels).sum()) < 2:  # nothing to learn from: every row ties
        return {file: array_bytes(np.full(len(at), 0.5)) for file, at in served.items()}
    model = _fit(trained, labels, seed) if fitted is None else pickle.loads(fitted)
    scores = model.predict_proba(rows)[:, 1]
    files = {file: array_bytes(scores[at]) for file, at in served.items()}
    return {name: fitted or pickle.dumps(model)} | files


def _fit(trained: Floats, labels: NDArray[np.bool_], seed: int) -> Any:
    return HistGradientBoostingClassifier(random_state=seed).fit(trained, labels)
