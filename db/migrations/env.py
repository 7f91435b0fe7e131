"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from alembic import context
from sqlalchemy import inspect

from db.base import all_tables

tables = all_tables()
context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=tables,
    render_as_batch=True,
)
context.run_migrations()

# Rebuilding a table drops its triggers, so they are put back after every migration.
for name in inspect(context.get_bind()).get_table_names():
    if name in tables.tables and tables.tables[name].info.get("append_only"):
        for change in ("UPDATE", "DELETE"):
            context.execute(
                f"CREATE TRIGGER IF NOT EXISTS {name}_no_{change.lower()} BEFORE {change} "
                f"ON {name} BEGIN SELECT RAISE(ABORT, '{name} is append-only'); END"
            )
