"""The statistics table that the journalists' pages work on."""

from collections import Counter

import streamlit as st

from kinword.tables.editions import StoredTable, list_tables
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store

_KEY = "table"


def chosen_table() -> StoredTable:
    stored = {table.id: table for table in list_tables(store())}
    uses = Counter(table.title for table in stored.values())

    def name(table_id: int) -> str:
        title = stored[table_id].title
        return title if uses[title] == 1 else f"{title} (table {table_id})"

    return stored[url_choice("Table", list(stored), key=_KEY, name=name)]


def choose_table(table_id: int) -> None:
    st.query_params[_KEY] = str(table_id)
