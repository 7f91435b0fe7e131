"""Candidates, alignments and model comparisons on a page."""
