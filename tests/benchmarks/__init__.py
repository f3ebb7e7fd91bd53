"""Benchmarks, run by hand: `python -m tests.benchmarks.engine`. They report, and never fail."""
