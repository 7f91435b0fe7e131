"""Writing decisions, sets and candidates for other tools."""
