"""Stored results to boxes to a checked course. The engine knows no lesson by name."""
