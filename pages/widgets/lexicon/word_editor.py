"""Seeing which entries make a word, merging words that are one, and splitting one that is two."""

import streamlit as st

from core.lexicon.entries import Entry, Origin, Word, gloss_text, origin_mark
from core.lexicon.holdings import Record
from core.lexicon.parts_of_speech import NAMES
from kinword.forms.accepting import WithdrawPredictions
from kinword.lexicon import editing, printing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.actions import MergeWords, SeparateWords, SplitWord
from pages.widgets.lexicon.resetting import changes_made, reset_widgets
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import language_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MATCHES_SHOWN = 12


def show() -> None:
    codes = [language.code for language in lexicon.languages(store())]
    if not codes:
        st.info("Load a dictionary first.")
        return
    left, right = st.columns([1, 2])
    with left:
        language = language_choice("Language", codes, key="a")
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
        _show_word(chosen[0])
    elif chosen:
        merging = MergeWords(tuple(word.id for word in chosen))
        label = f"Merge these {len(chosen)} words"
        action_button(label, merging, on_done=reset_widgets, type="primary")


def _ticked(word: Word, *, gone: bool) -> bool:
    notes = ", ".join(filter(None, (origin_mark(word), "no longer in any dictionary" * gone)))
    label = _label(word) + (f" :gray[{notes}]" if notes else "")
    return st.checkbox(label, key=f"word {word.id} {changes_made()}")


def _show_word(word: Word) -> None:
    stored = lexicon.records(store(), word_ids=[word.id])
    records = printing.records_by_word(store(), stored)[word.id]
    with st.container(border=True):
        if records:
            _show_entries(word, records)
        else:
            st.write("This word is no longer in any dictionary. Its decisions are kept.")
        for merged in lexicon.merged_words(store(), [word.id]):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"Merged with {_label(merged)}", width="content")
                separating = SeparateWords((word.id, merged.id), ((merged.id, None),))
                action_button("Separate them", separating, on_done=reset_widgets)
        if records and word.origin is Origin.PREDICTED:
            withdrawal = WithdrawPredictions(word.language, (word.headword,))
            action_button("Take this prediction back", withdrawal, on_done=reset_widgets)


def _show_entries(word: Word, records: list[Record]) -> None:
    names = printing.dictionary_names(store())
    st.write(f"Entries of **{plain(word.headword)}**")
    leaving = tuple(
        record.id
        for record in records
        if st.checkbox(
            f"{_label(record.entry)} :gray[{plain(names[record.part_id])}, "
            f"{plain(record.entry.place)}]",
            key=f"entry {record.id} {changes_made()}",
            disabled=len(records) == 1,
        )
    )
    action_button(
        "Make the ticked entries a word of their own",
        SplitWord((word.id,), leaving),
        on_done=reset_widgets,
        disabled=not 0 < len(leaving) < len(records),
    )


def _label(item: Word | Entry) -> str:
    details = (item.homonym, NAMES.get(item.pos), "transcribed" if item.transcribed else "")
    gloss = gloss_text(item.glosses)
    parts = (
        f"**{plain(item.headword)}**",
        ", ".join(str(detail) for detail in details if detail),
        f"‘{plain(gloss[:100])}{'…' if len(gloss) > 100 else ''}’" if gloss else "",
    )
    return " ".join(filter(None, parts))
