"""Choosing and pinning packages, with the real pip and an index of made-up wheels."""

import json
import os
import subprocess
import sys
import uuid

import pytest

from proofbox.plumbing.errors import InputError
from proofbox.runtime import Job, bytecode, run_jobs
from proofbox.runtime.packages import in_cpython, offer_of, pins

pytestmark = pytest.mark.slow


def wheel(folder, name, version, *headers, tag="py3-none-any", code=""):
    about = f"{name}-{version}.dist-info"
    files = {
        f"{name}/__init__.py": f"VERSION = {version!r}\n{code}",
        f"{name}/tests/test_it.py": "",
        f"{about}/METADATA": "\n".join(
            ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *headers, ""]
        ),
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{about}/LICENSE": f"{name} is free to use.",
        f"{about}/RECORD": "",
    }
    path = folder / f"{name}-{version}-{tag}.whl"
    path.write_bytes(bytecode.zipped({name: text.encode() for name, text in files.items()}))
    return path


@pytest.fixture
def index(tmp_path, monkeypatch):
    (folder := tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


@pytest.fixture
def offer(tmp_path):
    """As `build` does it, in a new process."""

    def make(*entries):
        pins.resolve.cache_clear()
        made = offer_of({tmp_path / "proofbox.toml": entries}, tmp_path)
        for path, text in made.to_write.items():
            path.write_text(text)
        return made.packages

    return make


def versions(packages):
    return {package.name: package.version for package in packages}


def test_versions_are_chosen_for_the_browser_and_then_stay(tmp_path, index, offer):
    needs = 'web; sys_platform == "emscripten"', 'desk; sys_platform != "emscripten"'
    wheel(index, "plot", "1", *(f"Requires-Dist: {each}" for each in needs))
    wheel(index, "web", "1", "Requires-Python: >=3.14")
    plot, web = offer("Plot")
    assert (plot.requires, web.name) == (("web",), "web")
    assert "plot is free to use." in plot.licence
    lock = (tmp_path / "proofbox.lock").read_text()
    assert "/" not in lock
    wheel(index, "web", "2")
    assert offer("plot") == (plot, web)
    assert (tmp_path / "proofbox.lock").read_text() == lock
    assert versions(offer("plot", "web")) == {"plot": "1", "web": "1"}
    assert versions(offer("plot", "web>1")) == {"plot": "1", "web": "2"}


def test_a_locked_wheel_is_fetched_only_if_it_is_the_same(index):
    path = wheel(index, "plot", "1", code=f"# {uuid.uuid4()}")
    pin = pins.pin_of(path)
    good = path.read_bytes()
    wheel(index, "plot", "1", code="# changed")
    with pytest.raises(pins.pip.PipError, match="another file than the lock names"):
        pins.fetch(pin)
    path.write_bytes(good)
    assert pins.fetch(pin).read_bytes() == good


def test_an_authors_own_wheel_runs_in_both_pythons_and_may_change(tmp_path, index, offer):
    for word in "old", "new":
        path = wheel(tmp_path, "ours", "1", code=f"print({word!r})")
        packages = offer(path.name)
        jobs = [Job("import ours", offer=packages)] * 2 + [Job("import ours.tests", offer=packages)]
        first, second, trimmed = run_jobs(jobs, 120)
        assert first.output == second.output == f"{word}\n"
        assert "ModuleNotFoundError" in trimmed.failure.message
    assert json.loads((tmp_path / "proofbox.lock").read_text())["packages"] == [path.name]
    here = in_cpython(packages)
    code = f"import sys; sys.path[:0] = {here.path}; import ours"
    assert subprocess.check_output([sys.executable, "-IBc", code], text=True) == "new\n"
    assert here.notices == ()


def test_a_version_that_this_python_cannot_have_is_said(index, offer):
    wheel(index, "fast", "1")
    wheel(index, "fast", "2", tag="cp314-cp314-pyemscripten_2026_0_wasm32")
    wheel(index, "fast", "3", "Requires-Python: <3.14")
    (notice,) = in_cpython(offer("fast")).notices
    assert notice.startswith("Learners get fast 2,")
    assert notice.endswith("uses 1.")


def test_a_package_with_no_browser_wheel_gets_one_message(index, offer):
    wheel(index, "plot", "1", "Requires-Dist: native")
    wheel(index, "native", "1", tag="cp314-cp314-manylinux2014_x86_64")
    with pytest.raises(InputError, match=r"^\S*proofbox.toml: there is no wheel of native for the"):
        offer("plot")


@pytest.mark.parametrize(
    "entry",
    ["--index-url=x", "a @ https://example.org/a", "numpy, pygal", "gone-1-py3-none-any.whl"],
)
def test_an_entry_that_is_no_package_is_refused(offer, entry):
    with pytest.raises(InputError, match="is neither a package nor a wheel"):
        offer(entry)


def test_a_damaged_wheel_or_lock_is_named(tmp_path, index, offer):
    (tmp_path / "cut-1-py3-none-any.whl").write_bytes(b"PK")
    with pytest.raises(InputError, match=r"cut-1-py3-none-any.whl"):
        offer("cut-1-py3-none-any.whl")
    (tmp_path / "proofbox.lock").write_text("<<<<<<< HEAD")
    with pytest.raises(InputError, match=r"proofbox.lock is damaged"):
        offer("plot")
