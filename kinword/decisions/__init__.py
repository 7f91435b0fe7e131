"""Decisions in bulk: imported, searched and settled."""
