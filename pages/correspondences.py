"""Correspondences: which sounds of two languages answer to each other in their cognates."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.cognates.correspondences import (
    Correspondence,
    Correspondences,
    WordPair,
    WordPosition,
)
from core.lexicon.languages import language_name
from kinword.lexicon import queries as lexicon
from kinword.review.laws import correspondences
from kinword.review.state import review_state
from pages.widgets.cognates.heat_map import heat_map
from pages.widgets.review.pair_table import Columns, deciding_table
from pages.widgets.shared.dataframes import choose_row
from pages.widgets.shared.selection import language_pair, open_view
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_IRREGULAR = 200
_ENOUGH_TO_JUDGE = 20


def show_by_place(table: Correspondences, languages: tuple[str, str]) -> None:
    place = st.segmented_control(
        "Place in the word",
        list(WordPosition),
        default=WordPosition.INITIAL,
        required=True,
        format_func=str.capitalize,
        key="place",
        bind="query-params",
    )
    found = {str(c): c for c in table.support if c.place is place}
    if not found:
        st.caption("The confirmed pairs have no sound in this place.")
        return
    chosen = found.get(st.query_params.get("sounds", "")) or next(iter(found.values()))
    st.query_params["sounds"] = str(chosen)
    drawn, examples = st.columns(2, gap="medium")
    with drawn:
        figure, cells = heat_map(table, list(found.values()), chosen, languages)
        key = f"map_{hash((chosen, *cells))}"
        st.plotly_chart(
            figure,
            key=key,
            on_select=partial(open_cell, key, cells),
            selection_mode="points",
            config={"displayModeBar": False},
        )
        show_laws(table, place)
    with examples:
        show_evidence(table, chosen)


def open_cell(key: str, cells: Sequence[Correspondence]) -> None:
    for point in st.session_state[key]["selection"]["point_indices"]:
        st.query_params["sounds"] = str(cells[point])


def show_laws(table: Correspondences, place: WordPosition) -> None:
    """The laws, and under them the other correspondences."""
    laws = {law.sounds: law for law in table.laws(place)}
    others = [found for found in table.support if found.place is place and found not in laws]
    names = [str(found) for found in (*laws, *others)]
    columns: Columns = {
        "Sounds": names,
        "Pairs": [len(x.support) for x in laws.values()] + [len(table.support[x]) for x in others],
        "Exceptions": [str(len(law.exceptions)) for law in laws.values()] + [""] * len(others),
        "Law": [law.where or "everywhere" for law in laws.values()] + [""] * len(others),
    }
    choose_row(columns, names, key="sounds", height=300)


def show_evidence(table: Correspondences, chosen: Correspondence) -> None:
    st.subheader(plain(f"{chosen.place.capitalize()} {chosen}"), anchor=False)
    laws = table.laws_of(chosen.place, chosen.a)
    law = next((law for law in laws if law.sounds == chosen), None)
    rules = "; ".join(f"{x.sounds} {x.where}".strip() for x in laws)
    if law is None and laws:
        st.markdown(plain(f"No condition sets these pairs apart from the rule: {rules}."))
    elif law and law.conditions:
        st.markdown(plain(f"The rule: {rules}."))
    support, exceptions = (law.support, law.exceptions) if law else (table.support[chosen], [])
    supporting, excepted = st.tabs(
        [f"Supporting pairs ({len(support):,})", f"Exceptions ({len(exceptions):,})"]
    )
    with supporting:
        show_pairs(support, {}, key="support")
    with excepted:
        if exceptions:
            instead = {"Instead": [str(other) for other, _ in exceptions]}
            show_pairs([pair for _, pair in exceptions], instead, key="exceptions")
        elif law:
            st.caption("No confirmed pair has another counterpart in this environment.")
        else:
            st.caption("Only a law has exceptions.")


def show_least_regular(table: Correspondences) -> None:
    if len(table.pairs) < _ENOUGH_TO_JUDGE:
        st.info(f"Confirm at least {_ENOUGH_TO_JUDGE} pairs, so that some can stand out.")
        return
    st.caption("The other pairs seldom show these pairs' correspondences. Are they loans or slips?")
    odd = table.least_regular(min(_MOST_IRREGULAR, len(table.pairs) // 4))
    why: Columns = {
        "Regularity": [round(100 * pair.regularity) for pair in odd],
        "Rarest": [f"{pair.rarest.place} {pair.rarest}" for pair in odd],
    }
    show_pairs([irregular.pair for irregular in odd], why, key="irregular")


def show_pairs(pairs: Sequence[WordPair], extra: Columns, *, key: str) -> None:
    deciding_table([(a.id, b.id) for a, b in pairs], extra, key=key)


with st.spinner("Reading the decisions"):
    work = review_state(store())
a, b = language_pair(work.busiest_first(language.code for language in lexicon.languages(store())))
with st.spinner("Aligning the confirmed pairs"):
    table = correspondences(store(), a, b)
if not table.pairs:
    st.info("Confirm some cognates of these languages, and their correspondences appear here.")
    st.page_link("pages/review.py", label="Review candidates", icon=":material/keyboard:")
    st.stop()

st.caption(f"Cognate pairs counted: {len(table.pairs):,}. Loans and disputed pairs are left out.")
views = {
    "By place": partial(show_by_place, table, (language_name(a), language_name(b))),
    "Least regular pairs": partial(show_least_regular, table),
}
with open_view(views) as show:
    show()
