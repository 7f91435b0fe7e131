"""Measurements on real data."""
