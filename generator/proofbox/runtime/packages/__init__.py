"""Packages for learners: resolved by pip, pinned in a lock, and made into files of the site."""

from proofbox.runtime.packages.cpython import InCPython, in_cpython
from proofbox.runtime.packages.offer import Offer, offer_of
from proofbox.runtime.packages.wheel import Package

__all__ = ["InCPython", "Offer", "Package", "in_cpython", "offer_of"]
