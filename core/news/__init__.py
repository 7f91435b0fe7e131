"""From a statistics table to a news report."""
