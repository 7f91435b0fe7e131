"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from alembic import context

from db.models import all_tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
)
context.run_migrations()
