"""The SQLite store: its tables, queries and migrations."""
