"""The public dictionaries, each downloaded and imported by the worker at one click."""

import streamlit as st

from kinword import catalogue
from kinword.catalogue import DataSet
from kinword.catalogue.installing import DownloadJob
from kinword.jobs import Run
from kinword.jobs.actions import StartRun
from kinword.lexicon import queries as lexicon
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain


def show() -> None:
    st.caption("Each keeps its own licence and credit, which Kinword passes on in exports.")
    listings = lexicon.listings(store())
    entries = {listing.dictionary.name: listing.entries_by_language.total() for listing in listings}
    latest = _latest_downloads()
    data_sets = sorted(catalogue.data_sets("dictionary"), key=lambda data_set: data_set.title)
    for start in range(0, len(data_sets), 2):
        for column, data_set in zip(st.columns(2), data_sets[start : start + 2], strict=False):
            with column.container(border=True, height="stretch", key=f"card_{data_set.name}"):
                _show_card(data_set, entries.get(data_set.name), latest.get(data_set.name))


def show_downloads() -> bool:
    """Follow the dictionaries that are on their way. Returns whether there are any."""
    unfinished = {name: run for name, run in _latest_downloads().items() if run.is_unfinished}
    awaited = [one for one in catalogue.data_sets("dictionary") if one.name in unfinished]
    for data_set in awaited:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{plain(data_set.title)}**")
            show_run(unfinished[data_set.name])
    return bool(awaited)


def _latest_downloads() -> dict[str, Run]:
    return {job.data_set: run for job, run in DownloadJob.latest_of_each(store()).items()}


def _show_card(data_set: DataSet, entries: int | None, run: Run | None) -> None:
    text, action = st.columns([3, 1], vertical_alignment="center")
    text.markdown(
        f"**{plain(data_set.title)}**  \n"
        f":small[:gray[{plain(data_set.credit)} · {plain(data_set.licence)}]]"
    )
    if entries is not None:
        action.badge(f"{entries:,} entries", icon=":material/check:", color="green")
        return
    with action:
        action_button(
            f"Get {max(data_set.megabytes, 0.1):.1f} MB",
            StartRun(DownloadJob(data_set.name)),
            key=f"fetch_{data_set.name}",
            width="stretch",
            disabled=run is not None and run.is_unfinished,
        )
    show_run(run)
