"""The public data that benchmarks use, with its splits."""
