import os
import subprocess
import sys
import time

import psutil
import pytest

from synthetic_shop import write_shop


@pytest.mark.skipif(os.name != "posix" or os.cpu_count() < 2, reason="needs signals and workers")
def test_a_terminated_lab_leaves_no_worker_and_no_temporary_file(tmp_path):
    write_shop(tmp_path / "orders.csv")
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "proofbox", "lab", "--data", "orders.csv"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch), "PROOFBOX_CACHE": str(tmp_path / "cache")},
        stderr=subprocess.DEVNULL,
    ) as lab:
        while not any(tmp_path.glob("cache/fits/*/*.npy")):
            assert lab.poll() is None
            time.sleep(0.02)
        workers = psutil.Process(lab.pid).children(recursive=True)
        lab.terminate()
    left = psutil.wait_procs(workers, timeout=10)[1]
    running = [worker for worker in left if worker.status() != psutil.STATUS_ZOMBIE]
    for worker in running:
        worker.kill()
    assert (len(workers) > 1, running, list(scratch.iterdir())) == (True, [], [])
    assert not (tmp_path / "stored_results").exists()
