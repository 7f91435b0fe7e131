"""Searching by meaning, suggested translations and sentiment."""
