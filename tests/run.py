"""`python3 build.py test`: set up the npm packages and a browser, then run pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from proofbox.check.browser.launch import browser_on_path
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
from proofbox.runtime import node


def install_npm_packages():
    stamp, wanted = SITE / "node_modules" / ".installed", digest(SITE / "package-lock.json")
    if not (stamp.is_file() and stamp.read_text() == wanted):
        subprocess.run([node.program("npm"), "ci", "--ignore-scripts"], cwd=SITE, check=True)
        stamp.write_text(wanted)


def has_playwrights_browser():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install_browser():
    if browser_on_path() or has_playwrights_browser():
        return
    can_use_apt = bool(shutil.which("apt-get")) and os.geteuid() == 0
    download = [sys.executable, "-P", "-m", "playwright", "install", "chromium"]
    if subprocess.call(download + ["--with-deps"] * can_use_apt) == 0:
        return
    if not can_use_apt:
        raise InputError("No browser could be installed. Put Chromium or Chrome on PATH.")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-yqq", "chromium"], check=True)


def main():
    try:
        install_npm_packages()
        install_browser()
    except (InputError, subprocess.CalledProcessError) as error:
        print(f"Setting up the tests failed: {error}", file=sys.stderr)
        return 2
    return subprocess.call([sys.executable, "-P", "-m", "pytest", *sys.argv[1:]], cwd=SITE.parent)


if __name__ == "__main__":
    sys.exit(main())
