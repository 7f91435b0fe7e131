"""Choosing a saved draft, and what stands around it: its table's version, and its removal."""

import streamlit as st

from core.news.brief import Brief
from core.news.editing import arrangement_of
from kinword.news.actions import BringBackDraft, EditDraft, RemoveDraft
from kinword.news.drafts import Draft, OpenedDraft, drafts_of, open_draft
from kinword.tables.editions import StoredTable
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain


def linked_draft(table: StoredTable, brief: Brief) -> OpenedDraft | None:
    """The draft in the address, if it is on the same story as the plans."""
    kept = (draft for draft in drafts_of(store(), table) if draft.removed_by is None)
    draft = next((each for each in kept if str(each.id) == st.query_params.get("draft")), None)
    if not draft or draft.version_id != table.version_id:
        return None
    opened = open_draft(store(), table, draft)
    return opened if opened.outline and opened.outline.brief == brief else None


def chosen_draft(table: StoredTable) -> OpenedDraft | None:
    saved = {draft.id: draft for draft in drafts_of(store(), table)}
    if not saved:
        st.info("This table has no drafts. Under Plans, edit a report or choose “Save draft”.")
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        draft = saved[url_choice("Draft", list(saved), key="draft", name=lambda n: _name(saved[n]))]
        if draft.removed_by is None:
            action_button("Remove the draft", RemoveDraft(draft.id), icon=":material/delete:")
    if draft.removed_by is not None:
        back = BringBackDraft(draft.id)
        st.warning(plain(back.what_changed(store())), icon=":material/delete:")
        action_button("Bring it back", back)
        return None
    opened = open_draft(store(), table, draft)
    if opened.version.id != table.version_id:
        _offer_update(opened, table)
    return opened


def _name(draft: Draft) -> str:
    parts = draft.headline, draft.planner, draft.author, f"{draft.saved_at:%Y-%m-%d %H:%M} UTC"
    return ("" if draft.removed_by is None else "Removed: ") + " · ".join(filter(None, parts))


def _offer_update(opened: OpenedDraft, table: StoredTable) -> None:
    number, count = table.latest.number, len(opened.marks)
    standing = f"Sentences to check: {count}." if count else "No sentence is affected."
    text = f"The draft is from version {opened.version.number} of {number}. {standing}"
    action = EditDraft(opened.content.draft.id, arrangement_of(opened.report), table.version_id)
    with st.container(horizontal=True, vertical_alignment="center"):
        (st.warning if count else st.info)(text, icon=":material/history:")
        hint = "Kinword’s sentences take the new figures. Yours stay as you wrote them."
        action_button(f"Update to version {number}", action, help=hint)
