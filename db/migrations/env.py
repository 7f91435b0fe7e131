"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from typing import Any

from alembic import context
from sqlalchemy import Connection, Table, event

from db.base import Base

# Listed here, since importing every feature's tables would slow each first start.
_APPEND_ONLY = ("decisions", "form_corrections", "translations")
_REBUILT = "_alembic_tmp_"


def _keep_autoincrement(table: Table, connection: Connection, **_: Any) -> None:
    """A batch rebuild reflects the table without AUTOINCREMENT, so ids could be used again."""
    old = table.name.removeprefix(_REBUILT)
    query = "SELECT 1 FROM sqlite_master WHERE name = ? AND sql LIKE '%AUTOINCREMENT%'"
    if old != table.name and connection.exec_driver_sql(query, (old,)).first():
        table.dialect_options["sqlite"]["autoincrement"] = True
        # The highest id so far may be that of a deleted row, so the counter is carried over.
        connection.exec_driver_sql(
            "INSERT INTO sqlite_sequence SELECT ?, seq FROM sqlite_sequence WHERE name = ?",
            (table.name, old),
        )


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
event.listen(Table, "before_create", _keep_autoincrement)
try:
    context.run_migrations()
finally:
    event.remove(Table, "before_create", _keep_autoincrement)

# Rebuilding a table drops its triggers, so they are put back after every migration.
for name in _APPEND_ONLY:
    for change in ("UPDATE", "DELETE"):
        context.execute(
            f"CREATE TRIGGER IF NOT EXISTS {name}_no_{change.lower()} BEFORE {change} "
            f"ON {name} BEGIN SELECT RAISE(ABORT, '{name} is append-only'); END"
        )
