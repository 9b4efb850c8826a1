"""What the versioning box must print, rebuilt from the sampled customers' invoices."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.metrics import average_precision_score

from proofbox.figures import After, Prints, Unrounded
from proofbox.request import Results

from .rebuild_scene import Scene, scene_of

DRIFT = """\
Drift check: alarm above PSI {alarm:z.4f}
  These {rows} rows (few, so noisy)
    served v1: {0:z.6f} {verdicts[0]}
    served v2: {1:z.6f} {verdicts[1]}
  Lab, all {lab_rows:,} rows of that date
    served v1: {2:z.6f} {verdicts[2]}
    served v2: {3:z.6f} {verdicts[3]}"""
PRECISION = """
Average precision
  These rows ({buyers} of {rows} bought)
    served v1: {0:.6f}
    served v2: {1:.6f}
  Lab, all test rows, {seeds}-seed mean
    served v1: {2:.4f}
    served v2: {3:.4f}
    ({verdict})
"""
CHANGED = "{id:5} {v1:>z9,.{digits}f} {v2:>z10,.{digits}f}  {before:z.3f} -> {after:z.3f}"


def expect(results: Results, change: str, versioned: bool) -> Iterator[Prints | Unrounded | After]:
    scene = scene_of(results, change)
    yield from _output(scene, versioned)
    if versioned:
        return
    yield Unrounded("CUSTOMERS[CHANGE]", scene.customers(), tolerance=1e-6)  # scores are shortened
    yield Unrounded("FEATURES[CHANGE]", scene.feature(), tolerance=1e-9)
    yield Unrounded("LAB[CHANGE]", scene.lab())
    for at, version in enumerate(("v1", "v2")):
        values, scores, bought = (
            f"[each.{name} for each in CUSTOMERS[CHANGE]]"
            for name in (version, f"score_{version}", "bought")
        )
        served = f"bin_shares({values}, FEATURES[CHANGE].edges)"
        yield Unrounded(f"psi(FEATURES[CHANGE].shares, {served})", _psi(scene, at))
        yield Unrounded(f"average_precision({scores}, {bought})", _ap(scene, at))
    yield from _edges(scene)
    message = Prints("CHANGE must be one of {}.", str(sorted(results["changes"])))
    for wrong in ('"recency"', '["money"]'):
        yield After(f"CHANGE = {wrong}; main()", message)
    yield After('VERSIONED = "True"; main()', Prints("VERSIONED must be False or True."))


def _edges(real: Scene) -> Iterator[After]:
    """Tied scores, values on an edge, an empty bin, a PSI at the alarm, and unchanged code."""
    scene = replace(
        real,
        ids=["1", "2", "3", "4"],
        bought=np.array([1, 0, 0, 1]),
        values=np.array([[2, 2], [2, 3], [5, 5], [12000, 1500]], float),
        scores=np.array([[0.5, 0.5], [0.5, 0.1], [0.9, 0.5], [0.2, 0.5]]),
        codes=["the same", "the same"],
        edges=[2, 5, 9],
        shares=[0.4, 0.3, 0.2, 0.1],
        alarm=0.25,
        lab_psi=[0.25, 0.250001],
    )
    yield After(
        f"CUSTOMERS = {{CHANGE: [Customer(*row) for row in {scene.customers()}]}}\n"
        f"FEATURES = {{CHANGE: Feature(*{scene.feature()})}}\n"
        f"LAB = {{CHANGE: Lab(*{scene.lab()})}}\n"
        "main()",
        *_output(scene, versioned=False),
    )


def _output(scene: Scene, versioned: bool) -> Iterator[Prints]:
    change, rows = scene.change, len(scene.ids)
    yield Prints("Trained on {change} v1, served v2", change=change)
    yield Prints("to {rows} {} customers on {}.\n", scene.kind, scene.date, rows=rows)
    yield _match("Name", *(f"{change}_v{number}" if versioned else change for number in (1, 2)))
    hashes = (hashlib.sha256(code.encode()).digest()[:6].hex() for code in scene.codes)
    yield _match("Fingerprint", *hashes)

    indexes = [_psi(scene, 0), _psi(scene, 1), *scene.lab_psi]
    verdicts = ["quiet" if index <= scene.alarm else "FIRES" for index in indexes]
    yield Prints(
        DRIFT, *indexes, verdicts=verdicts, alarm=scene.alarm, rows=rows, lab_rows=scene.lab_rows
    )
    if verdicts[2] == "FIRES":
        cause = ", because\n  totals grow as the shop ages" if scene.drifts_with_age else ""
        yield Prints(f"  Even unchanged v1 trips it{cause}.")

    figures = {"buyers": scene.bought.sum(), "seeds": scene.seeds, "verdict": scene.verdict}
    yield Prints(PRECISION, _ap(scene, 0), _ap(scene, 1), *scene.lab_ap, rows=rows, **figures)

    changed = [row for row in scene.customers() if row[2] != row[3]]
    yield Prints("Customers whose {change} changes: {count}", change=change, count=len(changed))
    yield Prints("id           v1         v2  score")
    digits = {"money": 2, "frequency": 0}[change]
    for who, _, v1, v2, before, after in changed:
        yield Prints(CHANGED, id=who, v1=v1, v2=v2, digits=digits, before=before, after=after)


def _match(guard: str, trained: str, served: str) -> Prints:
    verdict = "FAILS" if trained != served else "passes"
    return Prints("{} check: {}\n  trained on {}\n  served     {}", guard, verdict, trained, served)


def _psi(scene: Scene, version: int) -> float:
    # The lab added floats, so a total that is on an edge may miss it in the last digits.
    is_above = scene.values[:, [version]] - scene.edges > 1e-9
    counts = np.bincount(is_above.sum(axis=1), minlength=len(scene.shares))
    served = np.clip(counts / counts.sum(), 0.0001, None)
    return float((served - scene.shares) @ np.log(served / scene.shares))


def _ap(scene: Scene, version: int) -> float:
    return float(average_precision_score(scene.bought, scene.scores[:, version]))
