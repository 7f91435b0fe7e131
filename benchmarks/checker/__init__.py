"""A reader of reports that checks their text against the source file. It imports no Kinword code."""
