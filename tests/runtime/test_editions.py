"""The light edition, on programs that played no part in its making."""

import copy
import gzip
import re
import shutil
from dataclasses import replace

import pytest

from proofbox.runtime import Job, build_runtime, loads, run_jobs, tables, wasm
from runtime.programs import docstring_examples, random_calls

pytestmark = pytest.mark.slow

SAME_CHANCE = "import random; random.seed(0)"


def steady(outcome):
    return replace(outcome, output=re.sub(r"0x[0-9a-f]+", "0x", outcome.output))


@pytest.fixture(scope="module")
def stayed_light():
    sources = [*docstring_examples(), *random_calls(200, seed=1)]
    sources = [source for source in sources if not source.startswith("from secrets")]
    jobs = [Job(source, prelude=(SAME_CHANCE,) * ("random" in source)) for source in sources]
    outcomes = zip(jobs, run_jobs(jobs, 60), strict=True)
    light = {job: steady(outcome) for job, outcome in outcomes if not outcome.needed_full}
    assert sum(outcome.state == "done" for outcome in light.values()) > 230
    return light


def test_it_gives_what_the_full_edition_gives(stayed_light, run_on):
    full = map(steady, run_on("full", *stayed_light))
    assert stayed_light == dict(zip(stayed_light, full, strict=True))


def if_read_overlaps(addresses, code):
    start, stop = (wasm.I32_CONST + wasm.signed(at) for at in (addresses.start, addresses.stop))
    # address < stop and address + size > start
    return (
        b"\x20\0" + stop + b"\x49\x20\0\x20\1\x6a" + start + b"\x4b\x71\x04\x40" + code + wasm.END
    )


def trapping_on(dropped, canary, folder):
    """The runtime, but with a light edition that traps on any read of those addresses."""
    runtime = build_runtime()
    manifest = copy.deepcopy(runtime.manifest)
    shutil.copytree(runtime.jobs_script.parent, folder)
    light = manifest["light"]["wasm"]
    module = wasm.Module(gzip.decompress((folder / light["name"]).read_bytes()))
    each = b"".join(if_read_overlaps(table, wasm.UNREACHABLE) for table in dropped)
    watcher = if_read_overlaps(range(dropped[0].start, dropped[-1].stop), each)
    watcher += if_read_overlaps(canary, wasm.UNREACHABLE)
    loads.watch_loads(module, range(len(module.functions)), watcher)
    light["size"] = (folder / light["name"]).write_bytes(gzip.compress(module.binary(), 1))
    return replace(runtime, manifest=manifest, jobs_script=folder / runtime.jobs_script.name)


def test_it_reads_no_byte_that_was_dropped(stayed_light, run_on, tmp_path, monkeypatch):
    (found,) = run_on("light", "import sys; print(id(sys.copyright))")
    canary = range(int(found.output) + 100, int(found.output) + 101)
    runtime = trapping_on(tables.sealed_tables(), canary, tmp_path / "runtime")
    monkeypatch.setattr("proofbox.runtime.jobs.build_runtime", lambda: runtime)
    # The canary lies in a live string, and shows that a read of one byte does trap.
    uses = "sys.copyright[:9]", "sys.copyright[9:]", "max(sys.copyright)"
    outcomes = run_jobs([Job(f"import sys; {use}") for use in uses], 60)
    assert [outcome.needed_full for outcome in outcomes] == [False, True, True]
    run_on("light", *stayed_light)
