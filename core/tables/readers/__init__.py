"""One reader for each file format. Each gives a cube, and knows nothing of what it means."""
