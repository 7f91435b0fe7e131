"""The background worker, which carries out the runs that pages and commands queue."""
