"""For each feature, `SCENARIOS` has a way to reach each of its actions on a page."""
