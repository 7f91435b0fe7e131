"""Deciding on pairs, by keyboard or mouse, and settling disputes."""
