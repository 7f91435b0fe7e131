"""Review by root: the choice of languages, the card, and how far the work has come."""

from collections.abc import Sequence

import streamlit as st

from core.lexicon.languages import language_name
from kinword.etymology.proposing import request_proposals
from kinword.etymology.root_cards import root_counts, root_languages
from pages.widgets.review.root_card import root_card
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_ETYMONS = "pages/etymons.py"


def choose_root_languages() -> Sequence[str]:
    """All, unless some are chosen. With fewer than two, the page stops and says so."""
    codes = root_languages(store())
    chosen = st.multiselect(
        "Languages",
        sorted(codes, key=language_name),
        format_func=language_name,
        placeholder="All",
        key="languages",
        bind="query-params",
    )
    if len(chosen or codes) < 2:
        st.info("A root needs two languages or more. Choose or load another.")
        st.stop()
    return chosen or codes


@st.fragment(run_every=2)
def review_roots(languages: Sequence[str], reviewer: str) -> None:
    status, linking = st.container(), request_proposals(store(), languages)
    root_card(languages, reviewer, is_awaited=linking.done < linking.total)
    with status, st.container(horizontal=True, vertical_alignment="center"):
        _show_progress(languages)
        if linking.done < linking.total:
            stopped = "" if linking.unfinished else " The rest failed or were cancelled: see Runs."
            st.caption(f"{linking.done} of {linking.total} pairs of languages compared.{stopped}")


def _show_progress(languages: Sequence[str]) -> None:
    done, lacking = root_counts(store(), tuple(languages))
    st.page_link(_ETYMONS, label=f"**Roots done: {done:,}**", icon=":material/hub:")
    if any(lacking.values()):
        st.caption("Still lacking", width="content")
    for language, count in lacking.items():
        if count:
            label = f":primary[{plain(language_name(language))} {count:,}]"
            st.page_link(_ETYMONS, label=label, query_params={"lacks": language})
