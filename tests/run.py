"""`python3 build.py test`: set up what the tests need, then run pytest on every core."""

import os
import shutil
import subprocess
import sys

import joblib

from proofbox.check.browser.launch import WINDOWLESS, chromium
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.publish.bundles import build_bundles
from proofbox.runtime import build_runtime, node


def install_npm_packages():
    stamp, wanted = SITE / "node_modules" / ".installed", digest(SITE / "package-lock.json")
    if not (stamp.is_file() and stamp.read_text() == wanted):
        subprocess.run([node.program("npm"), "ci", "--ignore-scripts"], cwd=SITE, check=True)
        stamp.write_text(wanted)


def has_browser():
    try:
        with chromium():
            return True
    except InputError:
        return False


def install_browser():
    if has_browser():
        return
    can_use_apt = bool(shutil.which("apt-get")) and os.geteuid() == 0
    download = [sys.executable, "-P", "-m", "playwright", "install", "chromium"]
    if subprocess.call(download + ["--with-deps"] * can_use_apt) == 0:
        return
    if not can_use_apt:
        raise InputError("No browser could be installed. Put Chromium or Chrome on PATH.")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-yqq", WINDOWLESS], check=True)


def main():
    try:
        install_npm_packages()
        install_browser()
        build_runtime()  # here, or each worker would wait for the one that builds it
        build_bundles()
    except (InputError, subprocess.CalledProcessError) as error:
        print(f"Setting up the tests failed: {error}", file=sys.stderr)
        return 2
    parallel = ["-n", str(joblib.cpu_count()), "--dist=loadfile", "--no-loadscope-reorder"]
    defaults = [*parallel, "-p", "longest_first", "-m", "not slow"]  # later options override these
    command = [sys.executable, "-P", "-m", "pytest", *defaults, *sys.argv[1:]]
    return subprocess.call(command, cwd=SITE.parent)


if __name__ == "__main__":
    sys.exit(main())
