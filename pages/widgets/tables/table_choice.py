"""The statistics table that the journalists' pages work on."""

from collections import Counter

import streamlit as st

from kinword.tables.actions import BringBackTable, removal_notice
from kinword.tables.editions import StoredTable, list_tables
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_KEY = "table"


def chosen_table(*, lists_removed: bool = False) -> StoredTable:
    """A link never opens another table than it names. The page stops at one that is removed."""
    every, linked = list_tables(store()), st.query_params.get(_KEY)
    listed = [t for t in every if lists_removed or not t.is_removed or str(t.id) == linked]
    stored = {table.id: table for table in listed or every}
    uses = Counter(table.title for table in stored.values())
    if linked and linked not in map(str, stored):
        st.warning(plain(f"This store has no table {linked}."), icon=":material/link_off:")
        st.button("Choose another table", on_click=st.query_params.clear)
        st.stop()

    def name(table_id: int) -> str:
        table = stored[table_id]
        title = table.title if uses[table.title] == 1 else f"{table.title} (table {table_id})"
        return f"Removed: {title}" if table.is_removed else title

    chosen = stored[url_choice("Table", list(stored), key=_KEY, name=name)]
    if chosen.is_removed:
        st.warning(plain(removal_notice(chosen)), icon=":material/delete:")
        action_button("Bring it back", BringBackTable(chosen.id))
        st.stop()
    return chosen


def choose_table(table_id: int | None) -> None:
    if table_id:
        st.query_params[_KEY] = str(table_id)
