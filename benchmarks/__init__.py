"""Benchmarks. Run one from the top of the checkout: `.venv/bin/python -m benchmarks.NAME`."""
