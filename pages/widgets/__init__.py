"""The parts of pages, a folder for each feature."""
