"""The dictionaries in the store: their details, removing one, and bringing one back."""

import streamlit as st

from core.lexicon.languages import language_name
from kinword.etymology.judgements import TakeJudgements
from kinword.lexicon import editing, printing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.actions import DiscardDictionary, ExchangeDictionaries
from kinword.lexicon.queries import Listing, SetAsideDictionary
from kinword.lexicon.summaries import counted, languages_text
from pages.widgets.lexicon.catalogue import show_downloads
from pages.widgets.lexicon.resetting import changes_made, reset_widgets
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems

_NONE_YET = "No dictionary is loaded yet. Pick one from the catalogue, or import your own files."


def show() -> None:
    listings = {listing.dictionary.name: listing for listing in lexicon.listings(store())}
    with st.container():
        is_awaited = show_downloads()
        if not is_awaited and all(listing.dictionary.origin for listing in listings.values()):
            st.info(_NONE_YET)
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
    _show_set_aside()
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
    key = f"remove {dictionary.name} {changes_made()}"
    with st.popover("Remove", icon=":material/delete:", key=key):
        st.write("Its words leave the rankings. It is set aside, and its decisions are kept.")
        removal = ExchangeDictionaries(editing.Exchange(remove=(dictionary.name,)))
        label = f"Remove {plain(dictionary.name)}"
        action_button(label, removal, on_done=reset_widgets, type="primary")


def _offer_judgements(listing: Listing) -> None:
    name, codes = listing.dictionary.name, sorted(listing.entries_by_language, key=language_name)
    st.write("**It has cognate judgements.** They can become decisions credited to it.")
    chosen = []
    if len(codes) > 2:
        chosen = st.multiselect("Languages", codes, format_func=language_name, placeholder="All")
    action_button("Take them as decisions", TakeJudgements(name, tuple(chosen)))


def _show_set_aside() -> None:
    listed = {earlier.id: earlier for earlier in lexicon.set_aside(store())}
    if not listed:
        return
    with st.container(border=True):
        label = f"Removed dictionaries and earlier editions ({len(listed):,})"
        id_ = st.selectbox(
            label,
            list(listed),
            format_func=lambda id_: _described(listed[id_]),
            key=f"set aside {max(listed)} {len(listed)}",
        )
        earlier, wanted = listed[id_], editing.bringing_back(store(), listed[id_])
        with st.container(horizontal=True, vertical_alignment="center"):
            action_button("Bring it back", ExchangeDictionaries(wanted), key=f"bring_back_{id_}")
            with st.popover("Delete", icon=":material/delete:", key=f"discard_{id_}"):
                st.write(plain(f"{_described(earlier)}. This cannot be undone. Decisions stay."))
                action_button("Delete it for good", DiscardDictionary(earlier), type="primary")
            if wanted.remove:
                st.caption("It takes the place of the present edition, which is set aside in turn.")


def _described(earlier: SetAsideDictionary) -> str:
    entries = counted(sum(earlier.entries_by_language.values()), "entry", "entries")
    what = "replaced" if earlier.replaced else "removed"
    return f"{earlier.id}. {earlier.name}, {entries}, {what} {earlier.time:%Y-%m-%d %H:%M} UTC"


def _show_gone() -> None:
    if rows := printing.gone_rows(store()):
        with st.expander(f"Decisions whose word has gone ({len(rows):,})"):
            st.caption("They are kept. To move one to another word, merge the two under Words.")
            headings = ("Language", "Word that has gone", "Other language", "Other word", "Verdict")
            named = ((language_name(la), a, language_name(lb), b, v) for la, a, lb, b, v in rows)
            st.dataframe([dict(zip(headings, row, strict=True)) for row in named], hide_index=True)
