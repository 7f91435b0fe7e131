"""Cognate sets and their alignment."""
