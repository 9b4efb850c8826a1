"""build.py and the files that say what it needs."""

import shutil
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement

from command_line import ROOT


def test_each_lower_bound_is_the_version_that_is_tested():
    pins = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(text)
        [bound] = wanted.specifier
        assert f"{wanted.name}=={bound.version}" in pins


def test_an_environment_that_another_python_made_is_made_anew(tmp_path):
    checkout = tmp_path / "Müller's course"
    (checkout / "generator/proofbox").mkdir(parents=True)
    (checkout / "generator/proofbox/__main__.py").write_text("import sys; print(sys.version)")
    (checkout / "requirements.txt").touch()
    shutil.copy(ROOT / "build.py", checkout)
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").touch()
    (checkout / ".venv/installed-requirements.txt").write_text(f"{checkout}\n")

    def build():
        command = [sys.executable, checkout / "build.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    assert build().stdout == f"{sys.version}\n"
    assert build().stderr == ""
