"""Bringing statistics tables in, and keeping them up to date."""
