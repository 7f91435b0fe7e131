"""Two shortcuts for queries over many rows."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Executable, func, select

from db.store import Store


def among(column: Any, values: Iterable[int] | Iterable[str]) -> ColumnElement[bool]:
    """`column IN values`, for more values than a statement may have parameters."""
    plain = [value if isinstance(value, str) else int(value) for value in values]
    listed = json.dumps(plain, ensure_ascii=False)
    return column.in_(select(func.json_each(listed).table_valued("value")))


def fetch(store: Store, query: Executable) -> list[Any]:
    """The rows as SQLite gives them, which takes half the time of SQLAlchemy's own rows."""
    with store.reading() as session:
        return list(session.connection().execute(query).cursor.fetchall())
