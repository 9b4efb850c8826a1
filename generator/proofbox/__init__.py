"""Proofbox turns lab results into checked Python exercises that run in the page."""
