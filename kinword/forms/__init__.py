"""Predicting words: cognates that a dictionary lacks, and the forms of a paradigm."""
