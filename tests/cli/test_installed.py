"""Proofbox installed into a new environment, away from the checkout."""

import subprocess
import sys
import venv
import zipfile

import pytest

from command_line import ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(tmp_path_factory, wheel):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    run(folder / "bin/pip", "install", "-c", ROOT / "requirements.txt", wheel, cwd=folder)
    return folder / "bin"


def assert_builds_the_whole_site(programs, folder):
    assert "using the shipped lessons" in run(programs / "proofbox", "build", cwd=folder)
    for page in ("", "freshness", "versioning", "leak-audit"):
        assert (folder / "dist" / page / "index.html").is_file()


def test_the_wheel_holds_one_package_and_no_dependency(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"proofbox"}
    assert not [name for name in names if "node_modules" in name or name.endswith(".pyc")]


def test_from_a_wheel_an_empty_folder_gets_the_whole_site(programs, tmp_path):
    assert_builds_the_whole_site(programs, tmp_path)


def test_from_a_wheel_an_author_can_write_check_and_audit(programs, tmp_path):
    run(programs / "proofbox", "new", "tides", cwd=tmp_path)
    run(programs / "proofbox", "build", cwd=tmp_path)
    assert "Pressed Run" in run(programs / "proofbox", "check", "--browser", cwd=tmp_path)
    audit = [programs / "proofbox", "audit", "--example", "example"]
    assert "FIX" in subprocess.run(audit, cwd=tmp_path, capture_output=True, text=True).stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_from_a_git_url(programs, tmp_path):
    url = f"git+{ROOT.as_uri()}"
    run(programs / "pip", "install", "--no-deps", "--force-reinstall", url, cwd=tmp_path)
    assert_builds_the_whole_site(programs, tmp_path)


def test_help_loads_no_heavy_library(tmp_path):
    said = run(sys.executable, "-X", "importtime", "-m", "proofbox", "--help", cwd=tmp_path)
    assert "usage: proofbox" in said
    assert not [name for name in ("numpy", "jinja2", "duckdb", "playwright") if name in said]
