"""The tabs of the Dictionaries page."""
