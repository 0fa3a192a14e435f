"""Measurements, each run as `python -m benchmarks.NAME`. The docs record their results."""
