"""Training cognate models on the store, and using their rankings."""
