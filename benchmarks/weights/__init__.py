"""Rebuilding the shipped weights."""
