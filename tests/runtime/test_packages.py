"""Packages that run: numpy's own wheel, and a plotting library with dependencies."""

import base64
from xml.etree import ElementTree

import pytest

from proofbox.plumbing.paths import SHIPPED_LESSONS
from proofbox.runtime import Job, build_runtime, run_jobs
from proofbox.runtime.packages import offer_of

NP = "import numpy as np\n"
DRAW = "import pygal\nchart = pygal.Bar(title='Sales')\nchart.add('2011', [3, 5, 4])\nchart"
RANDOM = f"{NP}np.random.rand(), np.random.default_rng().random()"
CASES = {
    "algebra": f"{NP}np.linalg.solve([[2, 0], [0, 4]], [1, 1]), np.fft.rfft([1, 1]).real",
    "seeded": f"{NP}np.random.default_rng(7).permutation(5).tolist()",
    "random": RANDOM,
    "random again": RANDOM,
    "spoil": f"{NP}np.pi = 3; np.set_printoptions(precision=1); np.random.seed(1)",
    "spoil files": f"{NP}import shutil; shutil.rmtree(np.__path__[0])",
    "clean": f"{NP}import numpy.polynomial\nnp.array([np.pi])",
    "not imported": "import tomllib, sys\n'numpy' in sys.modules",
    "light": "1",
    "another": "import pandas",
    "misspelt": "import nunpy",
    "mistake": f"{NP}np.ones(2) + np.ones(3)",
    "chart": DRAW,
    "chart again": DRAW,
    "time zone": "import zoneinfo, datetime as d\n"
    "d.datetime(2011, 7, 1, tzinfo=zoneinfo.ZoneInfo('Europe/London')).tzname()",
}


@pytest.fixture(scope="module")
def outcomes(packages):
    jobs = [Job(source, echo=True, offer=packages) for source in CASES.values()]
    return dict(zip(CASES, run_jobs(jobs, 120), strict=True))


def test_numpy_computes_what_it_does_in_cpython(outcomes):
    import numpy as np

    assert outcomes["algebra"].output == "(array([0.5 , 0.25]), array([2., 0.]))\n"
    assert outcomes["seeded"].output == f"{np.random.default_rng(7).permutation(5).tolist()}\n"


def test_every_run_is_clean(outcomes):
    assert outcomes["spoil"].state == outcomes["spoil files"].state == "done"
    assert outcomes["clean"].output == "array([3.14159265])\n"
    assert outcomes["not imported"].output == "False\n"
    numbers = [outcomes[name].output.split() for name in ("random", "random again")]
    assert len({*numbers[0], *numbers[1]}) == 4


def test_a_job_needs_only_what_it_imports(outcomes):
    assert outcomes["algebra"].packages == ("numpy",)
    assert {"pygal", "importlib-metadata", "zipp"} <= set(outcomes["chart"].packages)
    assert not outcomes["light"].needed_full
    assert outcomes["time zone"].packages == ("tzdata",)
    assert outcomes["not imported"].packages == ()


def test_mistakes_are_explained(outcomes):
    assert outcomes["another"].failure.message.endswith("numpy, pygal, tzdata and zipp.")
    assert outcomes["misspelt"].failure.message.endswith("Did you mean numpy?")
    assert outcomes["mistake"].failure.message.count("File") == 1


def test_a_plotting_library_shows_a_picture(outcomes):
    (picture,) = outcomes["chart"].pictures
    svg = ElementTree.fromstring(base64.b64decode(picture.split("svg+xml;base64,")[1]))
    assert svg.findtext("{*}title") == "Sales"
    assert len(svg.findall(".//{*}g[@class='bar']")) == 3
    assert outcomes["chart again"].pictures != (picture,)  # its ids are drawn afresh


def test_tzdata_gives_time_zones(outcomes):
    assert outcomes["time zone"].output == "'BST'\n"


def test_the_shipped_lock_serves_a_folder_that_has_none(tmp_path, monkeypatch):
    monkeypatch.setattr("proofbox.runtime.packages.offer.resolve", None)
    offer = offer_of({SHIPPED_LESSONS[0] / "lesson.toml": ["numpy"]}, tmp_path)
    assert offer.to_write == {}
    (numpy,) = offer.packages
    assert [file.stat().st_size < 2_000_000 for file in numpy.files] == [True, True]
    assert {"numpy.fft", "numpy.random"} <= set(numpy.deferred)
    runtime = build_runtime().offering(offer.packages)
    assert "NumPy Developers" in runtime.licences["numpy"]
    assert runtime.files[runtime.manifest["packages"][0]["file"]["name"]] == numpy.files[0]
    assert runtime.first == build_runtime().first
