"""Projecting words into a related language, and inflecting them."""
