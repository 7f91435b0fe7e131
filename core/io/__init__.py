"""Users' files and sheets, the limits on them, and saved weights."""
