"""Plans from different planners side by side, to be traced to their cells, edited and exported."""

import streamlit as st

from core.news.planners.outline import Outline
from kinword.news import reports
from kinword.news.drafts import OpenedDraft
from kinword.tables.editions import load_version
from pages.widgets.news import brief as controls
from pages.widgets.news.desk import show_desk
from pages.widgets.news.dialogs import show_dialog
from pages.widgets.news.drafts import chosen_draft, linked_draft
from pages.widgets.news.lineup import Lineup, choose_lineup
from pages.widgets.news.planner_runs import show_learned
from pages.widgets.shared.encoders import offer_encoder
from pages.widgets.shared.selection import open_view
from pages.widgets.shared.session import store
from pages.widgets.tables.table_choice import chosen_table
from pages.widgets.tables.table_questions import ask_first


def show_story(
    version_id: int, outline: Outline | None, draft: OpenedDraft | None, lineup: Lineup, view: str
) -> None:
    planners = lineup.ready()
    plans = {n: reports.plan_and_write(outline, p) for n, p in planners.items()} if outline else {}
    notices = st.container()
    if plans or draft:
        show_desk(version_id, outline, plans, draft, can_close=view == "plans")
    show_dialog(load_version(store(), version_id), outline, planners, plans, draft)
    with notices:
        if "neural" in plans:
            show_learned()
        lineup.await_others(planners)
    if "neural" in plans:
        offer_encoder("ordering", "To read the facts' sentences too, the neural planner needs")


with st.container(key="brief", horizontal=True, vertical_alignment="bottom"):
    asked = st.container()
    rest = st.container(key="brief_rest", horizontal=True, vertical_alignment="bottom")
with asked:
    stored = chosen_table()
with st.spinner("Opening the table"):
    table = load_version(store(), stored.version_id)
ask_first(stored, table)
with rest:
    brief = controls.choose_period(table, controls.choose_focus(table))
    with st.popover("Options", icon=":material/tune:"):
        brief = controls.choose_options(table, brief)
        chosen = choose_lineup()

with open_view({"Plans": "plans", "Drafts": "drafts"}) as shown:
    # The desk keeps its place whatever stands above it, so that it keeps what is being typed.
    above = st.container()
    if shown == "plans":
        with above:
            brief = controls.with_pins(brief)
        shared = reports.outline_of(table, brief)
        show_story(stored.version_id, shared, linked_draft(stored, brief), chosen, shown)
    else:
        with above:
            opened = chosen_draft(stored)
        if opened:
            show_story(opened.version.id, opened.outline, opened, chosen, shown)
