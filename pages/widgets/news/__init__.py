"""The views of the Compare and Rate pages."""
