"""Judges a designer's files: `validation` finds mistakes, and `scenarios` runs their `tests`."""
