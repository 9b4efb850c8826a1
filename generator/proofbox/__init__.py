"""Proofbox turns lab results into checked Python exercises that run in the page."""

__version__ = "0.2.0"
