"""Cognate sets and sound correspondences, from the decisions in the store."""
