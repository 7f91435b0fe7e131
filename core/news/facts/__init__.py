"""Finding the true statements (facts) about a table, and scoring them in newsworthiness.py.

Thresholds and weights here are judgements, not fitted, unless their comment names a source.
"""
