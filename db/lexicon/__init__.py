"""Dictionaries, their entries, and the words that the entries share."""
