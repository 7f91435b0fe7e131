"""Alembic migrations. `python -m db.migrations MESSAGE` drafts the next one."""
