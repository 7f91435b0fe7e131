"""A module for each dictionary format. `source` says what they all return.

To add a format, write a module here with a `read` function that fills a `ParsedFile`, and list it
and its suffixes at the top of `core/lexicon/reading.py`.
"""
