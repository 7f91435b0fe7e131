"""The views of the Forms page."""
