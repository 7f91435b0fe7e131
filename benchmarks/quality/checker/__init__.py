"""A reader that checks the text of reports against the source file, using no Kinword code."""
