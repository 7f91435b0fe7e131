"""Drafts and ratings of news reports."""
