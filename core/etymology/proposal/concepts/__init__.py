"""Cognate sets within the concepts of a word list. See docs/methods/etymons.md."""
