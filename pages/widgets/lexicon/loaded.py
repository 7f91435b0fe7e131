"""The dictionaries in the store: their credit, skipped rows and judgements, and removing one."""

import streamlit as st

from core.lexicon.languages import language_name
from kinword.lexicon import editing, printing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.queries import Listing
from kinword.lexicon.summaries import counted, languages_text
from kinword.review import judgements, teamwork
from pages.widgets.lexicon.notices import changes_made, finish_with
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems


def show() -> None:
    listings = {listing.dictionary.name: listing for listing in lexicon.listings(store())}
    if all(listing.dictionary.starter for listing in listings.values()):
        st.info(
            "No dictionary is loaded yet. Pick one from the catalogue, or import your own files."
        )
    if listings:
        st.dataframe(
            list(map(_row, listings.values())),
            hide_index=True,
            column_config={"Entries": st.column_config.NumberColumn(format="localized")},
        )
        with st.container(border=True):
            newest = next(reversed(listings))
            name = url_choice("Dictionary", list(listings), key="dictionary", default=newest)
            _show_details(listings[name])
    _show_gone()


def _row(listing: Listing) -> dict[str, object]:
    return {
        "Dictionary": listing.dictionary.name,
        "Languages": languages_text(listing.entries_by_language),
        "Entries": listing.entries_by_language.total(),
        "Format": ", ".join(dict.fromkeys(part.format for part in listing.parts)),
        "Licence": listing.dictionary.licence,
        "Imported": listing.dictionary.imported_at.date().isoformat(),
    }


def _show_details(listing: Listing) -> None:
    dictionary = listing.dictionary
    st.write(plain(dictionary.credit or "No credit was given at import."))
    if dictionary.starter:
        st.caption("A language's starter words are set aside once it has a real dictionary.")
    else:
        st.caption(plain(", ".join(part.name for part in listing.parts)))
    if problems := lexicon.problems(store(), dictionary.id):
        with st.expander(f"Skipped or doubtful rows ({len(problems):,})"):
            show_problems(problems)
    if any(part.judgements for part in listing.parts):
        _offer_judgements(listing)
    with st.popover("Remove", icon=":material/delete:", key=f"remove_{changes_made()}"):
        st.write("Its words leave the rankings. The decisions on them are kept.")
        if st.button(f"Remove {plain(dictionary.name)}", type="primary"):
            with st.spinner("Removing"):
                editing.remove_dictionary(store(), dictionary.name)
            finish_with(f"Removed {dictionary.name}. Import it again to get its words back.")


def _offer_judgements(listing: Listing) -> None:
    name, codes = listing.dictionary.name, sorted(listing.entries_by_language, key=language_name)
    st.write("**It has cognate judgements.** They can become decisions credited to it.")
    chosen = []
    if len(codes) > 2:
        chosen = st.multiselect("Languages", codes, format_func=language_name, placeholder="All")
    if st.button("Take them as decisions"):
        with st.spinner("Recording the decisions"):
            st.session_state.judgements = name, judgements.accept(store(), name, chosen)
    source, taken = st.session_state.get("judgements", ("", None))
    if source == name:
        st.success(plain(taken))
        show_problems(taken.problems)
        if taken.added and st.button("Undo"):
            teamwork.undo(store(), st.session_state.pop("judgements")[1].batch)
            finish_with(f"Took back {counted(taken.added, 'decision', 'decisions')}.")


def _show_gone() -> None:
    if rows := printing.gone_rows(store()):
        with st.expander(f"Decisions whose word has gone ({len(rows):,})"):
            st.caption("They are kept. To move one to a corrected spelling, merge the two words.")
            headings = ("Language", "Word that has gone", "Other language", "Other word", "Verdict")
            named = ((language_name(la), a, language_name(lb), b, v) for la, a, lb, b, v in rows)
            st.dataframe([dict(zip(headings, row, strict=True)) for row in named], hide_index=True)
