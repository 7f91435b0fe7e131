"""Proposing whole cognate sets, from dictionaries or within the concepts of a word list."""
