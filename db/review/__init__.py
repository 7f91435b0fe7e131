"""Where verdicts are stored: `decisions.record` appends them to the table in `rows.py`."""
