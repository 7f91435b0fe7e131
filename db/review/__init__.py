"""The log of decisions, and what reviewers are dealt."""
