"""Pressing Run on a built site in a real browser."""
