"""Finding, explaining and grouping cognates."""
