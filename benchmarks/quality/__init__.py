"""How good the results are. Run one with `python -m benchmarks.quality.NAME`."""
