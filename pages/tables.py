"""Tables: bring a statistics table, check how it was understood, and keep it up to date."""

from dataclasses import replace
from datetime import date

import streamlit as st

from core.errors import KinwordError
from core.io.files import File
from core.io.limits import FILE_BYTES, MEGABYTE
from core.tables.listing import summary
from core.tables.recipe import Recipe
from kinword import catalogue
from kinword.catalogue.installing import DownloadJob
from kinword.jobs.actions import StartRun
from kinword.tables import editions, eurostat
from kinword.tables.actions import CorrectTable, RemoveTable, RestoreVersion
from kinword.tables.editions import StoredTable, TableEdition, TableOrigin
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run, with_progress
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, with_commands
from pages.widgets.tables.table_choice import chosen_table
from pages.widgets.tables.table_contents import ContentsForm
from pages.widgets.tables.table_preview import begin_preview, is_previewing, show_preview
from pages.widgets.tables.table_questions import show_questions

_USUAL_YEARS = 10
_FORM = "table_contents"


def upload(label: str, *, into: StoredTable | None = None) -> None:
    # A new key empties the widget, which would otherwise bring the same file again.
    uploads = st.session_state.get("table_uploads", 0)
    key = f"upload_{uploads}_{into.id if into else 'new'}"
    if uploaded := st.file_uploader(label, key=key, max_upload_size=FILE_BYTES // MEGABYTE):
        st.session_state.table_uploads = uploads + 1
        file = File(uploaded.name, uploaded.getvalue())
        begin_preview(editions.next_edition(into, file) if into else TableEdition(file), into=into)
        st.rerun()


def preview_from_eurostat(query: eurostat.Query) -> None:
    try:
        file = with_progress(eurostat.download(query))
    except KinwordError as error:
        st.error(with_commands(error), icon=":material/error:")
        return
    known = editions.from_address(store(), TableOrigin.EUROSTAT, query.address)
    fresh = TableEdition(file, TableOrigin.EUROSTAT, query.address)
    begin_preview(editions.next_edition(known, file) if known else fresh, into=known)
    st.rerun()


def ask_eurostat() -> None:
    with st.form("eurostat", border=False):
        left, middle, right = st.columns([2, 1, 3])
        code = left.text_input("Data set code", "ei_cphi_m", help="In brackets after its title.")
        since = middle.text_input("From", str(date.today().year - _USUAL_YEARS))
        filters = right.text_input("Filters", placeholder="unit=RT12 geo=FI,SE,EU27_2020")
        if st.form_submit_button("Get from Eurostat"):
            preview_from_eurostat(eurostat.Query.typed(code, since=since, filters=filters))


def offer_catalogue() -> None:
    for data_set in catalogue.data_sets("table"):
        st.markdown(f"**{plain(data_set.title)}**")
        st.caption(plain(f"{data_set.credit}. {data_set.licence}. {data_set.megabytes:.1f} MB."))
        job = DownloadJob(data_set.name)
        action_button("Download", StartRun(job))
        show_run(job.latest(store()))


def offer_new_table() -> None:
    uploading, from_eurostat, from_catalogue = st.tabs(["Upload", "Eurostat", "Catalogue"])
    with uploading:
        upload("CSV, TSV or XLSX, Eurostat's downloads, SDMX-CSV, JSON-stat or PX")
    for tab, offer in ((from_eurostat, ask_eurostat), (from_catalogue, offer_catalogue)):
        with tab:
            try:
                offer()
            except KinwordError as error:
                st.error(with_commands(error), icon=":material/error:")


def contents_form(stored: StoredTable) -> ContentsForm:
    """What has been typed stays when a colleague makes a new version meanwhile."""
    table = editions.load_version(store(), stored.version_id)
    drawn, form = st.session_state.get(_FORM, (None, None))
    if drawn is None or drawn.id != stored.id:
        form = ContentsForm(table)
    elif drawn.latest != stored.latest:
        form = ContentsForm(table, form.recipe())
    st.session_state[_FORM] = stored, form
    return form


def show_stored(stored: StoredTable) -> None:
    form = contents_form(stored)

    def typed(action: CorrectTable) -> CorrectTable:
        if (recipe := form.recipe()) == Recipe():
            raise KinwordError("There are no changes to save.")
        return replace(action, recipe=recipe)

    st.markdown(plain(summary(form.table)))
    if form.table.doubts:
        show_questions(stored, form.table)
    form.show()
    action_button(
        "Save the recipe",
        CorrectTable(stored.id, form.earlier),
        complete=typed,
        on_done=lambda _: st.session_state.pop(_FORM, None),
        type="primary",
    )
    st.download_button(
        "Download the recipe",
        editions.recipe_file(store(), stored),
        "recipe.toml",
        help="For `kinword report TABLE --recipe recipe.toml`.",
    )
    with st.expander(f"Refresh (now version {stored.latest.number})"):
        show_versions(stored)
    with st.expander("Use a recipe file"):
        offer_recipe_file(stored)
    explanation = "It is set aside with its drafts, and stays at the end of the list of tables."
    action_button("Remove the table", RemoveTable(stored.id), help=explanation)


def offer_recipe_file(stored: StoredTable) -> None:
    if not (uploaded := st.file_uploader("A recipe, in TOML", key=f"recipe_{stored.id}")):
        return
    try:
        recipe, unused = editions.recipe_in(File(uploaded.name, uploaded.getvalue()), stored)
    except KinwordError as error:
        st.error(with_commands(error), icon=":material/error:")
        return
    if unused:
        st.warning(plain(f"Not used: {', '.join(unused)}. Set these when you refresh the table."))
    action_button(
        "Apply this recipe",
        CorrectTable(stored.id, recipe),
        on_done=lambda _: st.session_state.pop(_FORM, None),
    )


def show_versions(stored: StoredTable) -> None:
    st.caption("A saved draft keeps its own version, and shows which of its numbers were revised.")
    if stored.settings.origin is TableOrigin.EUROSTAT and st.button("Refresh from Eurostat"):
        preview_from_eurostat(eurostat.Query.at(stored.settings.address))
    upload("A newer edition of this table", into=stored)
    versions = editions.versions(store(), stored.id)
    rows = [
        {
            "Version": version.number,
            "Kept (UTC)": f"{version.created_at:%Y-%m-%d %H:%M}",
            "From": version.note,
            "Latest period": version.last_period,
            "Figures": f"{version.observations:,}",
        }
        for version in versions
    ]
    st.dataframe(rows, hide_index=True)
    if earlier := {version.number: version.id for version in versions[1:]}:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            number = st.selectbox("Earlier version", list(earlier), width=160)
            action_button(
                f"Go back to version {number}", RestoreVersion(stored.id, earlier[number])
            )


if is_previewing():
    show_preview()
    st.stop()

offer_new_table()
st.subheader("Your tables", anchor=False)
chosen = chosen_table(lists_removed=True)
if chosen.settings.origin is TableOrigin.EXAMPLE:
    st.caption("An example to try the pages on, with free data from gapminder.org (CC BY).")
show_stored(chosen)
