"""Packages for learners: resolved by pip, pinned in a lock, and made into files of the site."""

from proofbox.runtime.packages.cpython import InCPython, in_cpython
from proofbox.runtime.packages.lock import LOCK_NAME, Lock
from proofbox.runtime.packages.wheel import Package

__all__ = ["LOCK_NAME", "InCPython", "Lock", "Package", "in_cpython"]
