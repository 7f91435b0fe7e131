"""One reader for each file format, called from reading.py. Each returns an uninterpreted cube."""
