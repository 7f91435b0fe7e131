"""Seeing which entries make a word, merging words that are one, and splitting one that is two."""

import streamlit as st

from core.lexicon.entries import Entry, Word, gloss_text
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from kinword.lexicon import editing, printing
from kinword.lexicon import queries as lexicon
from pages.widgets.lexicon.notices import changes_made, finish_with
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MATCHES_SHOWN = 12


def show() -> None:
    codes = sorted((language.code for language in lexicon.languages(store())), key=language_name)
    if not codes:
        st.info("Load a dictionary first.")
        return
    left, right = st.columns([1, 2])
    with left:
        language = url_choice("Language", codes, key="a", name=language_name)
    hint = "Several, with commas between them"
    text = right.text_input("Words or glosses", placeholder=hint, key="find", bind="query-params")
    found = editing.find_words(store(), language, text.split(","), most=_MATCHES_SHOWN)
    if not found:
        st.caption("Nothing matches." if text.strip() else "Search for words to merge or split.")
        return
    st.caption("Tick one word to see its entries, or several to merge them.")
    gone = lexicon.out_of_use(store(), language)
    chosen = [word for word in found if _ticked(word, gone=word.id in gone)]
    if len(chosen) == 1:
        _show_entries(chosen[0])
    elif chosen and st.button(f"Merge these {len(chosen)} words", type="primary"):
        with st.spinner("Merging"):
            editing.merge_words(store(), [word.id for word in chosen])
        finish_with("Merged, with all their decisions. Splitting the word undoes this.")


def _ticked(word: Word, *, gone: bool) -> bool:
    label = _label(word) + (" :gray[no longer in any dictionary]" if gone else "")
    return st.checkbox(label, key=f"word {word.id} {changes_made()}")


def _show_entries(word: Word) -> None:
    names = printing.dictionary_names(store())
    stored = lexicon.records(store(), word_ids=[word.id])
    records = printing.records_by_word(store(), stored)[word.id]
    with st.container(border=True):
        if not records:
            st.write("This word is no longer in any dictionary. Its decisions are kept.")
            return
        st.write(f"Entries of **{plain(word.headword)}**")
        leaving = [
            record.id
            for record in records
            if st.checkbox(
                f"{_label(record.entry)} :gray[{plain(names[record.part_id])}, "
                f"{plain(record.entry.place)}]",
                key=f"entry {record.id} {changes_made()}",
                disabled=len(records) == 1,
            )
        ]
        splits = 0 < len(leaving) < len(records)
        if st.button("Make the ticked entries a word of their own", disabled=not splits):
            with st.spinner("Splitting"):
                editing.split_word(store(), word.id, leaving)
            finish_with("Split. Decisions stay with the word that they were made on.")


def _label(item: Word | Entry) -> str:
    details = (item.homonym, NAMES.get(item.pos), "transcribed" if item.transcribed else "")
    gloss = gloss_text(item.glosses)
    parts = (
        f"**{plain(item.headword)}**",
        ", ".join(str(detail) for detail in details if detail),
        f"‘{plain(gloss[:100])}{'…' if len(gloss) > 100 else ''}’" if gloss else "",
    )
    return " ".join(filter(None, parts))
