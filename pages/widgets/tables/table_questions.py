"""What Kinword must know about a table before it tells a story, and the form that answers it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.errors import KinwordError
from core.tables.recipe import Recipe
from core.tables.table import Doubt, Table
from kinword.tables.actions import CorrectTable
from kinword.tables.editions import StoredTable
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.text import plain

_LABELS = {
    "lead": "Lead series",
    "subject": "What is measured",
    "unit": "Unit",
    "last_actual": "Last actual period",
}


def ask_first(stored: StoredTable, table: Table) -> None:
    """The page ends with the questions, if there are any."""
    if table.doubts:
        show_questions(stored, table)
        st.stop()


def show_questions(stored: StoredTable, table: Table) -> None:
    """An open lead is asked alone, since the other answers go to whichever series leads."""
    doubts = [doubt for doubt in table.doubts if doubt.key == "lead"] or table.doubts
    keys = {doubt.key: f"answer_{stored.id}_{table.lead}_{doubt.key}" for doubt in doubts}

    def answered(action: CorrectTable) -> CorrectTable:
        answers: dict[str, Any] = {k: (st.session_state[w] or "").strip() for k, w in keys.items()}
        if not all(answers.values()):
            raise KinwordError("Answer each question, or keep the proposed answer.")
        return replace(action, recipe=Recipe(**answers).given_for(table))

    with st.form(f"questions_{stored.id}"):
        st.markdown("**Before Kinword writes about this table**")
        for doubt in doubts:
            st.info(plain(doubt.question), icon=":material/help:")
            _show_answer(doubt, table, keys[doubt.key])
        action = CorrectTable(stored.id, Recipe())
        action_button("Save the answers", action, complete=answered, in_form=True, type="primary")


def _show_answer(doubt: Doubt, table: Table, key: str) -> None:
    label, meanings = _LABELS[doubt.key], dict(doubt.options)
    if doubt.key == "lead":
        meanings |= {one.id: one.subject for one in table.series if one.id not in meanings}
    if not meanings:
        st.text_input(label, doubt.proposed, key=key)
        return
    st.selectbox(
        label,
        list(meanings),
        list(meanings).index(doubt.proposed) if doubt.proposed else None,
        lambda answer: f"{meanings[answer]} ({answer})" if answer in meanings else answer,
        key=key,
        accept_new_options=doubt.key != "lead",
    )
