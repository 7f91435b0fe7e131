"""The map of symbol embeddings."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.io.files import File
from core.lexicon.languages import language_name
from kinword.cognates.symbol_map import Symbol, symbol_map
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain
from pages.widgets.shared.uploads import readable_file

_LOOKS = (("#2a9aa5", "circle-open"), ("#d9822b", "square-open"))


def show_symbol_map(a: str, b: str) -> None:
    st.caption(
        "Letters that are used alike lie close together. The map is learned from the two word "
        "lists, with no cognates and no knowledge of the alphabets."
    )
    with st.expander("Learn from running text instead"):
        texts = {code: _text(code) for code in (a, b)}
    key = f"symbols_{a}_{b}"
    if st.button("Draw the map", type="primary"):
        st.session_state[key] = with_progress(symbol_map(store(), texts))
    if symbols := st.session_state.get(key):
        chart, table = st.columns([2, 1])
        chart.plotly_chart(_chart(symbols, a, b), config={"displayModeBar": False})
        rows = [
            {language_name(a): s.letter, "Nearest": s.nearest, "Cosine": round(s.likeness, 2)}
            for s in symbols
            if s.language == a
        ]
        table.dataframe(rows, hide_index=True, height=520)


def _text(code: str) -> File | None:
    upload = st.file_uploader(plain(f"A text in {language_name(code)}"), key=f"text_{code}")
    return readable_file(upload)


def _chart(symbols: list[Symbol], a: str, b: str) -> go.Figure:
    figure = go.Figure()
    for code, (colour, shape) in zip((a, b), _LOOKS, strict=True):
        own = [symbol for symbol in symbols if symbol.language == code]
        figure.add_scatter(
            x=[symbol.x for symbol in own],
            y=[symbol.y for symbol in own],
            text=[escape(symbol.letter) for symbol in own],
            hovertext=[escape(f"{symbol.letter}, nearest to {symbol.nearest}") for symbol in own],
            hoverinfo="text",
            name=escape(language_name(code)),
            mode="markers+text",
            marker={"symbol": shape, "size": 22, "color": colour},
            textfont={"size": 14, "color": colour},
        )
    hidden = {"visible": False}
    return figure.update_layout(
        xaxis=hidden, yaxis=hidden, height=520, margin={"t": 0, "b": 0}, legend={"orientation": "h"}
    )
