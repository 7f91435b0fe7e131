"""Dictionary entries, their spelling and their file formats."""
