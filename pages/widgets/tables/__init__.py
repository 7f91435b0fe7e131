"""The views of the Tables page."""
