"""Comparing cognate models, on held-out decisions or on a benchmark set."""
