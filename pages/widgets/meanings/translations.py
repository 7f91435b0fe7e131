"""Suggested translations between two languages: accepting, dismissing and exporting them."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.io.sheet_output import OutputSheet, as_file
from core.lexicon.entries import Word, gloss_text, marked_headword
from core.lexicon.languages import language_name
from kinword.meanings import translations
from kinword.meanings.actions import JudgeTranslations
from kinword.meanings.translations import COLUMNS, accepted_rows, suggestions
from pages.widgets.meanings.nearest import SIMILARITY, meaning
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import reviewer, store

_SHOWN = 200
_TEXT = st.column_config.TextColumn

Pairs = Sequence[tuple[Word, Word]]
Columns = dict[str, Sequence[object]]


def show_translations(languages: Sequence[str]) -> None:
    a, b = language_pair(languages)
    reviewer()
    text = st.text_input("Only words that match", key="only", bind="query-params")
    found = with_progress(suggestions(store(), a, b, search=text))
    if found:
        shown = found[:_SHOWN]
        st.caption(f"The first {len(shown):,} of {len(found):,} suggestions. Tick rows to decide.")
        pairs = [(one.word, one.translation.word) for one in shown]
        columns: Columns = {
            **_columns(pairs),
            "gloss_a": [meaning(one.word, one.origin) for one in shown],
            "gloss_b": [meaning(one.translation.word, one.translation.origin) for one in shown],
            "similarity": [one.translation.similarity for one in shown],
        }
        _offer(pairs, columns, {"Accept": True, "Dismiss": False})
    else:
        st.info("There is nothing to suggest. Clear the search, or choose languages with glosses.")
    _show_decided(a, b)


def _show_decided(a: str, b: str) -> None:
    decided = translations.decided(store(), a, b)
    if not decided:
        return
    accepted = sum(one.accepted for one in decided)
    st.subheader(f"{accepted:,} accepted, {len(decided) - accepted:,} dismissed")
    pairs = [(one.a, one.b) for one in decided]
    columns = _columns(pairs) | {
        "Verdict": ["accepted" if one.accepted else "dismissed" for one in decided],
        "By": [one.author for one in decided],
    }
    _offer(pairs, columns, {"Withdraw": None})
    table = OutputSheet("Translations", COLUMNS, list(accepted_rows(store(), a, b)))
    with st.container(horizontal=True):
        for kind in ("xlsx", "tsv"):
            write = partial(as_file, table, kind)
            label, name = f"Download the accepted ({kind.upper()})", f"translations-{a}-{b}.{kind}"
            st.download_button(label, write, name, on_click="ignore", disabled=not accepted)


def _columns(pairs: Pairs) -> Columns:
    return {
        "word_a": [marked_headword(a) for a, _ in pairs],
        "gloss_a": [gloss_text(a.glosses) for a, _ in pairs],
        "word_b": [marked_headword(b) for _, b in pairs],
        "gloss_b": [gloss_text(b.glosses) for _, b in pairs],
    }


def _offer(pairs: Pairs, columns: Columns, verdicts: dict[str, bool | None]) -> None:
    """The key names the rows, so that ticks never pass to other pairs when the list changes."""
    key = f"{next(iter(verdicts))}_{hash(tuple((a.id, b.id) for a, b in pairs))}"
    styles = {
        "word_a": _TEXT(language_name(pairs[0][0].language)),
        "word_b": _TEXT(language_name(pairs[0][1].language)),
        "gloss_a": _TEXT("Meaning", width=220),
        "gloss_b": _TEXT("Meaning", width=220),
        "similarity": SIMILARITY,
    }
    ticks = st.dataframe(columns, hide_index=True, column_config=styles, key=key, on_select="rerun")
    ticked = tuple(pairs[row] for row in ticks["selection"]["rows"])
    languages = pairs[0][0].language, pairs[0][1].language
    with st.container(horizontal=True):
        for label, accepted in verdicts.items():
            action_button(
                f"{label} {len(ticked) or ''}",
                JudgeTranslations(languages, ticked, (accepted,) * len(ticked)),
                key=f"{label}_{key}",
                type="primary" if accepted else "secondary",
                disabled=not ticked,
            )
