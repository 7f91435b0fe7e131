"""Etymons and the bibliography."""
