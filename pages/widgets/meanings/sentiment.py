"""The sentiment of a pasted text, with the words that decided it."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from core.lexicon.languages import language_name
from core.meanings.sentiment import SentimentPrediction, WordSentiment
from core.meanings.treebanks import running_sentences
from kinword.meanings.sentiment import judge
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_LONGEST_TEXT = 20_000
_BADGES = {"positive": "green", "negative": "red"}
_MARKS = {"positive": "rgba(33,195,84,.2)", "negative": "rgba(255,75,75,.2)"}


def show_sentiment(languages: Sequence[str]) -> None:
    codes = sorted({*languages, "eng", "fin", "nob", "rus"}, key=language_name)
    with st.columns(2)[0]:
        code = url_choice("Language", codes, key="text", name=language_name, default=languages[0])
    with st.form("sentiment", border=False):
        text = st.text_area(
            "Text",
            max_chars=_LONGEST_TEXT,
            placeholder="Paste a few sentences",
            key="sentiment_text",
            persist_state="session",
        )
        st.form_submit_button("Judge", type="primary")
    st.caption(
        "The model has learnt from English film reviews only, and calls every sentence positive "
        "or negative. Through a dictionary, expect about one label in three to be wrong."
    )
    if sentences := running_sentences(text):
        for prediction in with_progress(judge(store(), code, sentences)):
            _show(prediction)


def _show(prediction: SentimentPrediction) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            if prediction.label:
                label = f"{prediction.label}, {min(prediction.probability, 0.99):.0%}"
                st.markdown(f":{_BADGES[prediction.label]}-badge[{label}]")
            else:
                st.markdown(":gray-badge[no label: too few words are known]")
            st.text(prediction.text)
        marks = dict.fromkeys(prediction.deciding, _MARKS.get(prediction.label, ""))
        cells = "".join(_interlinear(word, marks.get(word, "")) for word in prediction.words)
        st.html(f'<div style="display:flex;flex-wrap:wrap;gap:.3rem .5rem">{cells}</div>')
        notes = {"Decided by": [w.form for w in prediction.deciding], "Unknown": prediction.unknown}
        st.caption(plain(" ".join(f"{k}: {', '.join(own)}." for k, own in notes.items() if own)))


def _interlinear(word: WordSentiment, mark: str) -> str:
    """The word above what it was taken to mean."""
    style = "padding:0 .3rem;border-radius:.3rem;" + (mark and f"background:{mark};font-weight:600")
    meaning = word.meaning if word.known else "?"
    return (
        f'<span title="{escape(word.headword)}" style="{style}">'
        f'{escape(word.form)}<br><small style="opacity:.75">{escape(meaning)}</small></span>'
    )
