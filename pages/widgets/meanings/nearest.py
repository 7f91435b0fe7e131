"""The nearest words to a word or a description, in every loaded language."""

from collections.abc import Mapping, Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.lexicon.entries import Word, gloss_text, marked_headword
from core.lexicon.languages import language_name
from core.meanings.neighbourhood import MapPoint, lay_out
from core.meanings.search import Index, SimilarWord
from kinword.lexicon import queries as lexicon
from kinword.meanings import search
from kinword.meanings.descriptions import (
    LONGEST_DESCRIPTION,
    LandmarksJob,
    description_vectors,
    is_english,
)
from pages.widgets.shared.progress import show_run, with_progress
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

SIMILARITY = st.column_config.ProgressColumn(
    "Similarity", min_value=0, max_value=1, format="%.2f", width=110
)

_COLUMNS = {
    "word": st.column_config.TextColumn("Word"),
    "gloss": st.column_config.TextColumn("Meaning", width=140),
    "close": SIMILARITY,
}
_SHOWN = 8
_LABELLED = 2
_LONGEST_NAMES = 34


def show_search(_languages: Sequence[str]) -> None:
    asking, reading = st.columns(2)
    text = asking.text_input(
        "Word or description",
        placeholder="guolli, or: a small boat",
        max_chars=LONGEST_DESCRIPTION,
        key="q",
        bind="query-params",
    ).strip()
    indexes = with_progress(search.indexes(store()))
    with st.container():
        show_run(LandmarksJob().queue_if_stale(store()))
    if not text:
        st.caption(
            "Type a word of any loaded language, or describe a meaning in a language such as "
            "Finnish, Norwegian, Russian or English. The language of your glosses works best."
        )
        return
    with reading:
        word = _chosen_word(text, indexes)
    query = indexes[word.language].vectors_of(word) if word else description_vectors(store(), text)
    found = {code: own.nearest(query, top=_SHOWN, like=word) for code, own in indexes.items()}
    found = {code: own for code, own in found.items() if own}
    if not found:
        st.info("Nothing was found. Try other words, or load a dictionary that has glosses.")
        return
    if word and (origin := indexes[word.language].origin_of(word)):
        st.caption(plain(f"{word.headword} has no gloss. Its meaning is guessed {origin}."))
    lists, chart = st.tabs(["Lists", "Map"], key="shown", on_change="rerun", bind="query-params")
    if lists.open:
        with lists:
            _show_lists(found)
    else:
        drawn = [(n, indexes[c].vectors_of(n.word)) for c, own in found.items() for n in own]
        chart.plotly_chart(_map(text, lay_out(query, drawn)), config={"displayModeBar": False})


def meaning(word: Word, origin: str) -> str:
    return f"(guessed {origin})" if origin else gloss_text(word.glosses)


def _chosen_word(text: str, indexes: Mapping[str, Index]) -> Word | None:
    """The headword that the text stands for, or None if it is a description."""
    matches = (word for own in indexes.values() for word in own.spelt_like(text))
    by_id = {w.id: w for w in sorted(matches, key=lambda w: (w.headword != text, not w.glosses))}
    if not by_id:
        return None

    def name(id_: int) -> str:
        if not (word := by_id.get(id_)):
            return "a description"
        gloss = gloss_text(word.glosses)[:60]
        return f"{language_name(word.language)} {marked_headword(word)}: {gloss}"

    if st.session_state.setdefault("meanings_asked", text) != text:
        st.session_state.meanings_asked = text
        st.session_state.pop("chosen_as", None)
        st.query_params.pop("as", None)
    options = [0, *by_id] if is_english(text) else [*by_id, 0]
    return by_id.get(url_choice("Read it as", options, key="as", name=name))


def _show_lists(found: Mapping[str, Sequence[SimilarWord]]) -> None:
    starters = {language.code for language in lexicon.languages(store()) if language.starter}
    codes = sorted(found, key=lambda code: (code in starters, language_name(code)))
    for start in range(0, len(codes), 2):
        for code, column in zip(codes[start : start + 2], st.columns(2), strict=False):
            own = sorted(found[code], key=lambda n: (-round(n.similarity, 3), len(n.word.headword)))
            rows = [
                {
                    "word": marked_headword(n.word),
                    "gloss": meaning(n.word, n.origin),
                    "close": n.similarity,
                }
                for n in own
            ]
            column.markdown(f"**{plain(language_name(code))}**")
            column.dataframe(rows, hide_index=True, row_height=28, column_config=_COLUMNS)


def _map(text: str, places: Sequence[MapPoint]) -> go.Figure:
    words = go.Scatter(
        x=[place.x for place in places],
        y=[place.y for place in places],
        text=[_label(place) for place in places],
        hovertext=["<br>".join(map(_described, place.words)) for place in places],
        hoverinfo="text",
        mode="markers+text",
        textposition="top center",
        marker={"size": [7 + 2 * min(len(p.words), 6) for p in places], "color": "#2a9aa5"},
        cliponaxis=False,
    )
    query = go.Scatter(
        x=[0],
        y=[0],
        text=[f"<b>{escape(text[:40], quote=False)}</b>"],
        hoverinfo="skip",
        mode="markers+text",
        textposition="bottom center",
        marker={"size": 14, "symbol": "star", "color": "#d9822b"},
    )
    hidden, margin = {"visible": False}, {"l": 60, "r": 60, "t": 50, "b": 10}
    layout = go.Layout(xaxis=hidden, yaxis=hidden, showlegend=False, height=560, margin=margin)
    return go.Figure([words, query], layout)


def _label(place: MapPoint) -> str:
    names = [
        f"{marked_headword(one.word)} ({one.word.language})" for one in place.words[:_LABELLED]
    ]
    if len(", ".join(names)) > _LONGEST_NAMES:  # A long label would run off the map's edge.
        del names[1:]
    more = f" +{len(place.words) - len(names)}" if len(place.words) > len(names) else ""
    gloss = escape(gloss_text(place.words[0].word.glosses[:1])[:24], quote=False)
    return f"{escape(', '.join(names), quote=False)}{more}<br><i>{gloss}</i>"


def _described(one: SimilarWord) -> str:
    word = one.word
    text = f"{language_name(word.language)} {marked_headword(word)}: {meaning(word, one.origin)}"
    return escape(text[:100], quote=False)
