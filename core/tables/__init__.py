"""Statistics tables: what they hold, and reading them from the files that agencies publish."""
