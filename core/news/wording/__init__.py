"""Putting plans into words. The phrases of each language are in a data file beside the code."""
