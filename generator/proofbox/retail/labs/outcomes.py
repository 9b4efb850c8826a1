"""Running a lab's arms, and comparing what came out."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from joblib import delayed

from proofbox.plumbing.files import digest
from proofbox.request import Request
from proofbox.retail.labs import bootstrap, ranking
from proofbox.retail.labs.dataset import Dataset
from proofbox.retail.labs.features import Floats
from proofbox.retail.labs.fit_cache import array_bytes, kept, work_folder
from proofbox.retail.labs.fitting import Arm, fit_arms
from proofbox.retail.labs.ranking import Bools
from proofbox.retail.labs.task import Split
from proofbox.retail.labs.workers import run_jobs

MODELS_PER_JOB = 256


@dataclass(frozen=True)
class Outcome:
    """An arm's results, seed by seed, each a mean over the scored test months."""

    test: Split
    files: list[Path]
    auc: Floats
    ap: Floats
    drawn_ap: Floats  # seeds by draws

    def scores(self, seed: int) -> Floats:
        scores: Floats = np.load(self.files[seed])
        return scores

    def top_fifth(self, seed: int) -> Bools:
        scores = self.scores(seed)
        return np.concatenate([ranking.top_fifth(scores[month]) for month in self.test.months])


def run_arms[Name](
    arms: Mapping[Name, Arm], dataset: Dataset, request: Request, lesson: str
) -> dict[Name, Outcome]:
    folder = work_folder(dataset.data["digest"])
    files = fit_arms(arms, folder, request, f"{lesson}: fits")
    distinct = list(dict.fromkeys(itertools.chain(*files.values())))
    scored = _score(distinct, dataset.test, folder, request, f"{lesson}: bootstrap")
    by_file = dict(zip(distinct, scored, strict=True))
    outcomes = {}
    for name, paths in files.items():
        seeds = np.array([by_file[path] for path in paths])
        outcomes[name] = Outcome(dataset.test, paths, seeds[:, 0], seeds[:, 1], seeds[:, 2:])
    return outcomes


def first_seed_scores[Name](
    arms: Mapping[Name, Arm], dataset: Dataset, request: Request, lesson: str
) -> dict[Name, Floats]:
    """For served rows that need not be the test rows, and so have no outcome."""
    folder = work_folder(dataset.data["digest"])
    files = fit_arms(arms, folder, replace(request, seeds=1), f"{lesson}: sample")
    return {name: np.load(path) for name, [path] in files.items()}


def difference(arm: Outcome, baseline: Outcome, seeds: int | None = None) -> dict[str, Any]:
    """The change in mean AP over the first `seeds` seeds or all, with its 95% interval."""
    by_seed = (arm.ap - baseline.ap)[:seeds]
    by_draw = (arm.drawn_ap - baseline.drawn_ap)[:seeds].mean(axis=0)
    low, high = np.percentile(by_draw, [2.5, 97.5]).tolist()
    return {
        "mean": float(by_seed.mean()),
        "seeds_lower": int((by_seed < 0).sum()),
        "seeds_higher": int((by_seed > 0).sum()),
        "low": low,
        "high": high,
        "measurable": low > 0 or high < 0,
    }


def share(flags: Bools) -> float | None:
    """None where there is nothing to take a share of."""
    return float(flags.mean()) if len(flags) else None


def mean_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.mean(known)) if known else None


def _score(files: list[Path], test: Split, folder: Path, request: Request, title: str) -> Floats:
    """`bootstrap.score_month` for each file of scores, averaged over the months."""
    code = digest(Path(bootstrap.__file__), Path(ranking.__file__), version("numpy"))
    setting = digest(code, test.label.tobytes(), test.cutoff.tobytes())
    parts = {}
    for month in test.scored():
        for start in range(0, len(files), MODELS_PER_JOB):
            batch = files[start : start + MODELS_PER_JOB]
            parts[f"{digest(setting, *(file.name for file in batch))}-{month}.npy"] = batch, month

    def job(part: str) -> Any:
        batch, month = parts[part]
        rows = test.months[month]
        scores = np.array([np.load(file, mmap_mode="r")[rows].copy() for file in batch])
        return delayed(_score_part)(part, scores, test.label[rows], month)

    missing = [part for part in parts if not kept(folder / part)]
    done = len(parts) - len(missing)
    run_jobs(map(job, missing), folder, done=done, total=len(parts), title=title, dask=request.dask)
    stacked = np.concatenate([np.load(folder / part) for part in parts])
    mean: Floats = np.mean(np.split(stacked, len(test.scored())), axis=0)
    return mean


def _score_part(name: str, scores: Floats, labels: Bools, month: int) -> dict[str, bytes]:
    return {name: array_bytes(bootstrap.score_month(scores, labels, month))}
