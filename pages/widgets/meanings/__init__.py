"""The views of the Meanings page."""
