"""Holding boxes, tasks and stored results against their rebuilds."""
