"""Fitting each distinct model once, and scoring with it every table that it is served."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from joblib import delayed
from numpy.typing import NDArray

from proofbox.plumbing.files import digest
from proofbox.request import Request
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.fit_cache import array_bytes, kept
from proofbox.retail.labs.workers import run_jobs

Name = TypeVar("Name")

# Up to this size the model holds nothing out for early stopping, so its seed has no effect.
SEEDLESS_ROWS = 10_000


@dataclass(frozen=True)
class Arm:
    trained: Floats
    labels: NDArray[np.bool_]
    served: Floats


def fit_arms(
    arms: Mapping[Name, Arm], folder: Path, request: Request, title: str
) -> dict[Name, list[Path]]:
    """The file of each arm's scores, seed by seed. What `folder` holds is not made again."""
    code = digest(Path(__file__), version("scikit-learn"), version("numpy"))
    scores: dict[Name, list[Path]] = {name: [] for name in arms}
    models: dict[str, tuple[Arm, int]] = {}
    missing: dict[str, dict[str, Floats]] = {}
    for name, arm in arms.items():
        trained = digest(code, arm.trained.tobytes(), arm.labels.tobytes())
        served = digest(arm.served.tobytes())
        for seed in range(request.seeds):
            model_seed = seed if len(arm.labels) > SEEDLESS_ROWS else 0
            model = f"{trained}-{model_seed}.model"
            models[model] = arm, model_seed
            path = folder / f"{trained}-{model_seed}-{served}.npy"
            scores[name].append(path)
            if not kept(path):
                missing.setdefault(model, {})[path.name] = arm.served

    def job(model: str) -> Any:
        arm, seed = models[model]
        fitted = kept(folder / model)
        return delayed(_fit_and_score)(model, fitted, arm.trained, arm.labels, seed, missing[model])

    done = len(models) - len(missing)
    run_jobs(
        map(job, missing), folder, done=done, total=len(models), title=title, dask=request.dask
    )
    return scores


def _fit_and_score(
    name: str,
    fitted: bytes | None,
    trained: Floats,
    labels: NDArray[np.bool_],
    seed: int,
    served: dict[str, Floats],
) -> dict[str, bytes]:
    if min(labels.sum(), (~labels).sum()) < 2:  # nothing to learn from: every row ties
        return {file: array_bytes(np.full(len(rows), 0.5)) for file, rows in served.items()}
    model = _fit(trained, labels, seed) if fitted is None else pickle.loads(fitted)
    scores = {file: array_bytes(model.predict_proba(rows)[:, 1]) for file, rows in served.items()}
    return {name: fitted or pickle.dumps(model)} | scores


def _fit(trained: Floats, labels: NDArray[np.bool_], seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier  # a rerun need not wait for this

    return HistGradientBoostingClassifier(random_state=seed).fit(trained, labels)
