"""A word's paradigm: drafting it, correcting a cell, and exporting."""

from collections.abc import Sequence

import streamlit as st

from core.forms.tags import PARTS_OF_SPEECH
from core.io import limits
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from core.progress import finish
from core.text.spelling import unify
from db import forms
from kinword.forms import paradigms
from kinword.forms.inflection import InflectionJob, InflectionSettings
from kinword.forms.knowledge import Knowledge, correct, knowledge
from kinword.forms.paradigms import Filled, Status
from kinword.jobs import Run
from pages.widgets.forms.downloads import offer_table
from pages.widgets.forms.grid import grid_html
from pages.widgets.shared.progress import show_run, with_progress
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain


def show_paradigm() -> None:
    languages = sorted({file.language for file in forms.files(store())}, key=language_name)
    if not languages:
        st.info("Add some paradigms under Paradigm files, and Kinword drafts the rest from them.")
        return
    choosing, relating, training = st.columns([3, 3, 2], vertical_alignment="bottom")
    with choosing:
        language = url_choice("Language", languages, key="lang", name=language_name)
    job = InflectionJob(language)
    known, run = knowledge(store(), language), job.active(store())
    others = ["", *(other for other in languages if other != language)]
    last = run.settings.related if run else None
    related = relating.selectbox(
        "Helped by",
        others,
        others.index(last) if last in others else 0,
        format_func=lambda code: language_name(code) if code else "No related language",
    )
    is_stale = run is None or job.is_stale(store(), run)
    training.button(
        "Train again" if run else "Train",
        type="primary" if is_stale or related != last else "secondary",
        on_click=job.request,
        args=(store(), InflectionSettings(related)),
    )
    show_run(job.latest(store()))
    if run:
        changed = " Files or corrections have changed since." * is_stale
        st.caption(plain(run.message + changed))
        _show_word(run, known)
    else:
        st.caption("Train a model first. It takes a few seconds.")


def _show_word(run: Run, known: Knowledge) -> None:
    typing, choosing, _ = st.columns([3, 3, 2])
    lemma = typing.text_input(
        "Word",
        key="lemma",
        max_chars=limits.WORD_LETTERS,
        bind="query-params",
        placeholder=f"Any lemma, such as {known.lemmas()[0]}",
    ).strip()
    if not unify(lemma):
        _offer_many(run, known)
        return
    options = paradigms.parts_of_speech(known)
    guess = paradigms.likeliest_part_of_speech(store(), known, lemma)
    pos = choosing.selectbox(
        "Part of speech", options, options.index(guess), _name, key=f"pos_{lemma}"
    )
    cells = finish(paradigms.paradigms(store(), run, known, [(lemma, pos)]))
    showing, correcting = st.columns([3, 1], gap="medium")
    with showing:
        st.html(grid_html(cells))
        st.caption(plain("Bold forms are known. * marks a prediction, and ? a doubtful one."))
        offer_table(lambda: paradigms.as_table(cells), "paradigm")
    with correcting:
        _show_correction(run.subject, cells)


def _show_correction(language: str, cells: Sequence[Filled]) -> None:
    by_tags = {cell.line.tags_text: cell for cell in cells}
    cell = by_tags[st.selectbox("Correct or confirm a cell", list(by_tags))]
    author, key = reviewer_if_named(), f"form_{language}_{cell.line}"
    if cell.is_predicted and cell.others:
        st.caption(plain("Also possible: " + ", ".join(f"*{other.form}" for other in cell.others)))

    def save(*, withdraw: bool = False) -> None:
        form = "" if withdraw else st.session_state[key]
        correct(store(), language, cell.line._replace(form=form), author)

    with st.form("correction", border=False):
        st.text_input("Right form", cell.line.form, limits.WORD_LETTERS, key=key)
        st.form_submit_button("Save", type="primary", on_click=save, disabled=not author)
    if not author:
        st.caption("Enter your name in the sidebar first.")
    elif cell.status is Status.CORRECTED:
        st.button("Withdraw the correction", on_click=save, kwargs={"withdraw": True})


def _offer_many(run: Run, known: Knowledge) -> None:
    with st.expander("Export many paradigms"):
        typed = st.text_area("Lemmas, one a line", placeholder="Leave empty for all known lemmas")
        if st.button("Draft them"):
            lemmas = [line.strip() for line in typed.splitlines() if unify(line)] or known.lemmas()
            cells = with_progress(paradigms.guessed_paradigms(store(), run, known, lemmas))
            offer_table(lambda: paradigms.as_table(cells), f"paradigms-{run.subject}")


def _name(pos: str) -> str:
    return NAMES.get(PARTS_OF_SPEECH.get(pos, ""), "Not given")
