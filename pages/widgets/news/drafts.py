"""A table's saved drafts, and which of their numbers have since been revised."""

from collections.abc import Sequence

import streamlit as st

from core.news.report import Cell
from core.news.revisions import Revision
from kinword.news.actions import BringBackDraft, RemoveDraft
from kinword.news.drafts import Draft, OpenedDraft, drafts_of, open_draft
from kinword.tables.editions import StoredTable
from pages.widgets.news.article import show_report
from pages.widgets.news.downloads import offer_report
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain


def show_drafts(table: StoredTable) -> None:
    saved = {draft.id: draft for draft in drafts_of(store(), table)}
    if not saved:
        st.info("This table has no drafts. Under Plans, choose “Save draft” above a report.")
        return
    draft = saved[url_choice("Draft", list(saved), key="draft", name=lambda n: _name(saved[n]))]
    if draft.removed_by is not None:
        back = BringBackDraft(draft.id)
        st.warning(plain(back.what_changed(store())), icon=":material/delete:")
        action_button("Bring it back", back)
        return
    opened = open_draft(store(), table, draft)
    text, checks = st.columns(2, gap="large")
    with text:
        show_report(opened.report)
        with st.container(horizontal=True):
            with st.popover("Export", icon=":material/download:"):
                offer_report(opened.report, key="draft")
            action_button("Remove the draft", RemoveDraft(draft.id), icon=":material/delete:")
    with checks:
        _show_standing(opened, table)


def _name(draft: Draft) -> str:
    parts = draft.headline, draft.planner, draft.author, f"{draft.saved_at:%Y-%m-%d %H:%M} UTC"
    return ("" if draft.removed_by is None else "Removed: ") + " · ".join(filter(None, parts))


def _show_standing(opened: OpenedDraft, table: StoredTable) -> None:
    then, now = opened.version.number, table.latest.number
    sentences = dict.fromkeys([*(r.sentence.text for r in opened.revisions), *opened.changes])
    if then == now:
        st.success("The draft is from the table's latest version.", icon=":material/check:")
    elif not sentences:
        text = f"The draft is from version {then}. None of its cells was revised in version {now}."
        st.success(text, icon=":material/check:")
    else:
        st.warning(
            f"The draft is from version {then}. Check these sentences against version {now}:",
            icon=":material/history:",
        )
        for sentence in sentences:
            st.markdown(plain(sentence))
            if changes := opened.changes.get(sentence):
                st.caption(plain(" ".join(changes)))
            if revised := [each for each in opened.revisions if each.sentence.text == sentence]:
                _show_cells(revised)


def _show_cells(revisions: Sequence[Revision]) -> None:
    rows = [
        {
            "Area": plain(each.then.area),
            "Period": each.then.period,
            "Series": plain(each.then.series),
            "In the draft": _reading(each.then),
            "Now": _reading(each.now),
        }
        for each in revisions
    ]
    st.table(rows, hide_index=True, border="horizontal")


def _reading(cell: Cell | None) -> str:
    return plain(f"{cell.value:,.15g} {cell.flags}") if cell else "missing"
