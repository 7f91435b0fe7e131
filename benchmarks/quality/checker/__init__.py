"""A reader that checks the text of reports against a table's cells, using no Kinword code."""
