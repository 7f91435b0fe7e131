"""Deciding on pairs: dealing cards, importing decisions and settling disputes."""
