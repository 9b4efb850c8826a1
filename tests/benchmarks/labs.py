"""Time the freshness and versioning labs against the floor that their fits set.

    python tests/benchmarks/labs.py DATA [--seeds N] [--times K] [--only ROW...]

Each row is a fresh process. CPU time includes the workers; memory is the largest process's peak.
`--times 10` repeats the shop's customers ten times over, under other ids and at other prices.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROWS = ["floor", "labs", "again", "lab", "repeat", "check"]
TITLES = {
    "labs": "both labs from nothing",
    "again": "both labs, nothing changed",
    "lab": "`lab`: all three, fits kept",
    "repeat": "`lab`: nothing changed",
    "check": "`check --data`",
}


def run_labs(request):
    from proofbox.retail.lessons.freshness import lab as freshness
    from proofbox.retail.lessons.versioning import lab as versioning

    freshness.run(request)
    versioning.run(request)


def fit_and_predict(trained, labels, seed, served):
    from sklearn.ensemble import HistGradientBoostingClassifier

    start = time.process_time()
    model = HistGradientBoostingClassifier(random_state=seed).fit(trained, labels)
    for table in served:
        model.predict_proba(table)
    return time.process_time() - start


def print_floor(request):
    """The distinct fits and predictions alone, with their tables made beforehand."""
    from joblib import Parallel, cpu_count, delayed

    from proofbox.retail.labs.dataset import load_dataset
    from proofbox.retail.labs.features import table_digest
    from proofbox.retail.labs.fitting import SEEDLESS_ROWS
    from proofbox.retail.lessons.freshness import lab as freshness
    from proofbox.retail.lessons.versioning import lab as versioning
    from proofbox.retail.orders.settings import lag_hours

    dataset = load_dataset(request)
    changes = versioning.changes_of(dataset)
    arms = freshness.make_arms(dataset, {lag: lag_hours(lag) for lag in dataset.raw.settings.lags})
    arms |= versioning.make_arms(dataset, changes, list(versioning.BACKFILL_MONTHS))
    models = {}
    for arm in arms.values():
        _, served = models.setdefault(table_digest(arm.trained), (arm, {}))
        served[table_digest(arm.served)] = arm.served
    seconds = Parallel(-1)(
        delayed(fit_and_predict)(arm.trained, arm.labels, seed, list(served.values()))
        for arm, served in models.values()
        for seed in range(request.seeds if len(arm.labels) > SEEDLESS_ROWS else 1)
    )
    title = f"floor: {len(seconds)} fits, {cpu_count()} cores"
    print(f"{title:30}{sum(seconds) / cpu_count():9.1f}{sum(seconds):9.1f}")


def write_enlarged(request, times, folder):
    import pandas as pd

    from proofbox.retail.orders.raw import read_raw

    raw = read_raw(request)
    lines = pd.DataFrame({"time": raw.time, "sku": raw.stock_code.codes})
    for copy in range(times):
        customers = pd.Series(raw.customer.codes * times + copy).where(raw.customer.codes >= 0)
        copied = lines.assign(
            invoice=raw.invoice.codes * times + copy,
            customer=customers,
            amount=raw.amount * (1 + copy / 100),
            price=raw.price * (1 + copy / 100),
        )
        for sheet, part in copied.groupby(raw.sheet):
            part.to_parquet(folder / f"{copy}-{sheet}.parquet", index=False)


def measured(command, folder):
    """Wall seconds, CPU seconds and peak megabytes."""
    environment = os.environ | {"PROOFBOX_CACHE": str(folder / "cache"), "TQDM_DISABLE": "1"}
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def benchmark(options, folder):
    data, seeds = options.data.resolve(), f"--seeds={options.seeds}"
    this, proofbox = [sys.executable, Path(__file__).resolve()], [sys.executable, "-Pm", "proofbox"]
    if options.times > 1:
        (folder / "orders").mkdir()
        enlarge = [*this, data, f"--times={options.times}", "--step=enlarge"]
        subprocess.run(enlarge, cwd=folder / "orders", check=True)
        data = folder / "orders"
    print(f"{'':30}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}", flush=True)
    for row in (row for row in ROWS if row in options.only):
        if row == "floor":
            subprocess.run([*this, data, seeds, "--step=floor"], check=True)
            continue
        command = [*this, data, seeds, "--step=labs"]
        if row in ("lab", "repeat"):
            command = [*proofbox, "lab", "--data", data, seeds]
        elif row == "check":
            measured([*proofbox, "build"], folder)
            command = [*proofbox, "check", "--data", data]
        wall, cpu, megabytes = measured(command, folder)
        print(f"{TITLES[row]:30}{wall:9.1f}{cpu:9.1f}{megabytes:9.0f}", flush=True)


def main():
    from proofbox.request import FULL_SEEDS, Request

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=FULL_SEEDS)
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--step", help=argparse.SUPPRESS)
    options = parser.parse_args()
    request = Request((options.data,), seeds=options.seeds)
    if options.step == "enlarge":
        write_enlarged(request, options.times, Path.cwd())
    elif options.step:
        {"floor": print_floor, "labs": run_labs}[options.step](request)
    else:
        with tempfile.TemporaryDirectory() as folder:
            benchmark(options, Path(folder))


if __name__ == "__main__":
    main()
