"""Readable names for areas, series and units. The TOML files here are model-written."""
