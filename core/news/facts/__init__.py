"""What can truly be said about a table, and how newsworthy each thing is."""
