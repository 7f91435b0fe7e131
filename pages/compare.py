"""Drafts from two or three planners side by side, each sentence traceable to its cells."""

import streamlit as st

from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.tables.table import Table
from kinword.news import reports
from kinword.news.actions import SaveDraft
from kinword.news.reports import PLANNERS, PlannedReport
from kinword.ordering.models import offers
from kinword.tables.editions import StoredTable, load_version
from pages.widgets.news import brief as controls
from pages.widgets.news.article import show_article, show_structure
from pages.widgets.news.downloads import offer_all, offer_report
from pages.widgets.news.drafts import show_drafts
from pages.widgets.news.evidence import show_evidence
from pages.widgets.news.orderers import await_orderer, ready_orderer
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import open_view, url_choice
from pages.widgets.shared.session import store
from pages.widgets.tables.table_choice import chosen_table
from pages.widgets.tables.table_questions import ask_first

_PURPOSES = {
    "trivial": "The most outlying and recent facts of each theme, whatever came before.",
    "heuristic": "Prefers facts on the same area and period as those before.",
    "neural": "Prefers facts that a sentence-ordering model would put early.",
}


def show_plans(
    stored: StoredTable, table: Table, brief: Brief, names: list[str], model: str, core_only: bool
) -> None:
    shared = reports.outline_of(table, brief)
    orderer = ready_orderer(model)
    planners = {
        n: reports.planner_named(n, orderer, core_only=core_only)
        for n in names
        if orderer or n != "neural"
    }
    plans = {name: reports.plan_and_write(shared, planner) for name, planner in planners.items()}
    common = reports.common_facts(plans.values())
    st.caption("Select a sentence to see its evidence. ◆ marks facts that are not in every plan.")
    for name, column in zip(names, st.columns(len(names), border=True), strict=True):
        with column:
            st.markdown(f"**{name.capitalize()}**", help=_PURPOSES[name])
            if name not in plans:
                await_orderer(model)
                continue
            show_actions(plans[name], planners[name], stored.version_id, table)
            if (selected := show_article(plans[name], common)) is not None:
                st.query_params["sentence"] = f"{name}-{selected}"
            show_structure(plans[name])
    for name, planned in plans.items():
        for number, sentence in enumerate(planned.report.sentences):
            if st.query_params.get("sentence") == f"{name}-{number}":
                title = f"Evidence: {name} plan"
                dialog = st.dialog(title, width="large", on_dismiss=controls.close_evidence)
                dialog(show_evidence)(planned, sentence, table)


def show_actions(planned: PlannedReport, planner: Planner, version_id: int, table: Table) -> None:
    with st.container(horizontal=True):
        action_button(
            "Save draft",
            SaveDraft(version_id, planned.report),
            on_done=lambda receipt: st.query_params.update(draft=str(receipt.created)),
            key=f"save_{version_id}_{planned.report.focus}_{planner.name}",
            icon=":material/save:",
        )
        with st.popover("Export", icon=":material/download:"):
            form = offer_report(planned.report, key=planner.name)
            offer_all(table, planned.plan.outline.brief, planner, form)


def choose_planners() -> tuple[list[str], str, bool]:
    """The planners to show, the neural one's model, and whether it keeps to the focus area."""
    chosen = st.pills(
        "Planners",
        PLANNERS,
        selection_mode="multi",
        default=PLANNERS,
        format_func=str.capitalize,
        key="planners",
        bind="query-params",
    )
    titles = {offer.name: offer.title for offer in offers(store())}
    model = url_choice("Ordering model", list(titles), key="model", name=titles.__getitem__)
    core_only = st.toggle("Neural: keep to the focus area", key="core_only", bind="query-params")
    return [name for name in PLANNERS if name in chosen or not chosen], model, core_only


st.title("Compare")
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("News drafts from a statistics table, one from each planner.", width="content")
    st.page_link("pages/tables.py", label="Bring your own table", icon=":material/table_chart:")
first, second, third, fourth = st.columns([5, 3, 2, 2], vertical_alignment="bottom")
with first:
    stored = chosen_table()
with st.spinner("Opening the table"):
    table = load_version(store(), stored.version_id)
ask_first(stored, table)
with second:
    focus = controls.choose_focus(table)
with third:
    brief = controls.choose_period(table, focus)
with fourth, st.popover("Options", icon=":material/tune:", width="stretch"):
    brief = controls.choose_options(table, brief)
    lineup = choose_planners()

with open_view({"Plans": "plans", "Drafts": "drafts"}) as view:
    if view == "drafts":
        show_drafts(stored)
    else:
        with st.spinner("Writing the drafts"):
            show_plans(stored, table, controls.with_edits(brief, stored.id), *lineup)
