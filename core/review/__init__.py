"""Decisions on pairs, the order in which cards are dealt, and reviewers' agreement."""
