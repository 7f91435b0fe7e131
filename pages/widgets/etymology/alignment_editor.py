"""An etymon's alignment, and correcting it by hand."""

from dataclasses import replace
from textwrap import shorten

import streamlit as st

from core.errors import KinwordError
from core.etymology.etymon import Etymon, Role
from core.etymology.hand_alignment import as_typed, typed_alignment
from core.lexicon.entries import gloss_text
from kinword.etymology.actions import SaveEtymon
from kinword.etymology.alignments import alignment
from pages.widgets.cognates.alignment import grid_html
from pages.widgets.review.pair_table import named
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.prefilling import prefilled, refuse_overtaken, reset_form
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.text import plain

_MOST_ALIGNED = 100
_ALIGNED_IN_VIEW = 12
_ALIGNMENT_PIXELS = 380
_GLOSS_LETTERS = 45


def show_alignment(etymon: Etymon) -> None:
    reflexes = etymon.in_role(Role.REFLEX)
    shown = reflexes[:_MOST_ALIGNED]
    if len(shown) < 2:
        return
    rows = alignment(store(), etymon)
    glosses = (gloss_text(member.word.glosses) for member in shown)
    is_long = len(shown) > _ALIGNED_IN_VIEW
    st.container(height=_ALIGNMENT_PIXELS if is_long else "content", border=False).html(
        grid_html(
            [rows[member.word.id] for member in shown],
            before=["? " * member.doubtful + named(member.word) for member in shown],
            after=[shorten(gloss, _GLOSS_LETTERS, placeholder=" …") for gloss in glosses],
        )
    )
    if etymon.alignment:
        st.caption("Aligned by hand" + (", in part." if len(etymon.alignment) < len(rows) else "."))
    if len(shown) < len(reflexes):
        st.caption(f"The first {len(shown)} of {len(reflexes):,} reflexes. Exports have all.")


def offer_alignment(etymon: Etymon) -> None:
    words = [member.word for member in etymon.in_role(Role.REFLEX)]
    if not 2 <= len(words) <= _MOST_ALIGNED:
        st.caption(f"An alignment can be corrected for 2 to {_MOST_ALIGNED} reflexes.")
        return
    reviewer()
    rows = alignment(store(), etymon)
    form = f"alignment_{etymon.number}_rows"
    keys = prefilled(form, {str(word.id): as_typed(rows[word.id]) for word in words})

    def typed() -> dict[int, tuple[str, ...]]:
        return typed_alignment({word: st.session_state[keys[str(word.id)]] for word in words})

    def as_corrected(_: SaveEtymon) -> SaveEtymon:
        refuse_overtaken(form)
        return SaveEtymon(replace(etymon, alignment=typed()))

    st.caption(
        "A space parts two cells, and - is a gap. Enter shows the result. "
        "Once saved, it counts in the correspondences and the exports."
    )
    lines, preview = st.columns(2)
    for word in words:
        lines.text_input(plain(named(word)), key=keys[str(word.id)])
    try:
        preview.html(grid_html(list(typed().values()), before=[named(word) for word in words]))
    except KinwordError as error:
        preview.warning(plain(error))
    with st.container(horizontal=True):
        action_button(
            "Save the alignment",
            SaveEtymon(etymon),
            complete=as_corrected,
            on_done=lambda _: reset_form(form),
            key=f"save_{form}",
            type="primary",
        )
        if etymon.alignment:
            automatic = SaveEtymon(replace(etymon, alignment={}))
            action_button("Align automatically", automatic, on_done=lambda _: reset_form(form))
