"""A word's paradigm: drafting it, correcting a cell, and exporting."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from core.forms.reading import ABSENT
from core.forms.tags import (
    NUMBERS,
    PARTS_OF_SPEECH,
    Tags,
    inflection_of,
    number_of,
    row_of,
    split_tags,
)
from core.io import limits
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from core.progress import finish
from core.text.spelling import unify
from kinword.forms import inflection
from kinword.forms.actions import CorrectForm
from kinword.forms.inflection import Filled, InflectionJob, InflectionSettings, Status
from kinword.forms.knowledge import Knowledge, knowledge, paradigm_languages
from kinword.jobs import Run
from kinword.jobs.actions import StartRun
from pages.widgets.forms.downloads import offer_table
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run, with_progress
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain, with_commands

_STYLE = """<style>
.paradigm { border-collapse: collapse; min-width: 60%; }
.paradigm :is(th, td) {
  padding: 4px 12px; text-align: left; border-bottom: 1px solid rgb(128 128 128 / .25);
}
.paradigm th, .paradigm small { font-size: .8em; font-weight: normal; opacity: .75; }
.paradigm :is(.known, .corrected) span { font-weight: 600; }
.paradigm .doubtful { background: rgb(240 170 30 / .16); }
</style>"""


def show_paradigm() -> None:
    languages = sorted(paradigm_languages(store()), key=language_name)
    if not languages:
        st.info("Add some paradigms under Paradigm files, and Kinword drafts the rest from them.")
        return
    choosing, relating, training = st.columns([3, 3, 2], vertical_alignment="bottom")
    with choosing:
        language = url_choice("Language", languages, key="lang", name=language_name)
    job = InflectionJob(language)
    known, run = knowledge(store(), language), job.active(store())
    if not known.lemmas:
        st.info("This language's files have been removed. Bring one back under Paradigm files.")
        return
    others = ["", *(other for other in languages if other != language)]
    last = run.settings.related if run else None
    related = relating.selectbox(
        "Helped by",
        others,
        others.index(last) if last in others else 0,
        format_func=lambda code: language_name(code) if code else "No related language",
    )
    is_stale = run is None or job.is_stale(store(), run)
    with training:
        action_button(
            "Train again" if run else "Train",
            StartRun(job, InflectionSettings(related)),
            type="primary" if is_stale or related != last else "secondary",
        )
    show_run(job.latest(store()))
    if run:
        changed = " Files or corrections have changed since." * is_stale
        st.caption(with_commands(run.message + changed))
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
        placeholder=f"Any lemma, such as {known.lemmas[0]}",
    ).strip()
    if not unify(lemma):
        _offer_many(run, known)
        return
    lemma = known.lemma_for(lemma)
    options = inflection.parts_of_speech(known)
    guess = inflection.likeliest_part_of_speech(store(), known, lemma)
    pos = choosing.selectbox(
        "Part of speech", options, options.index(guess), _name, key=f"pos_{lemma}"
    )
    cells = finish(inflection.paradigms(store(), run, known, [(lemma, pos)]))
    showing, correcting = st.columns([3, 1], gap="medium")
    with showing:
        st.html(grid_html(cells))
        st.caption(plain("Bold forms are known. * marks a prediction, and ? a doubtful one."))
        offer_table(lambda: inflection.as_table(cells), "paradigm")
    with correcting:
        _show_correction(run.subject, cells)


def _show_correction(language: str, cells: Sequence[Filled]) -> None:
    by_tags = {cell.line.tags_text: cell for cell in cells}
    cell = by_tags[st.selectbox("Correct or confirm a cell", list(by_tags))]
    author, key = reviewer_if_named(), f"form_{language}_{cell.line}_{cell.forms}"
    if cell.is_predicted and cell.others:
        st.caption(plain("Also possible: " + ", ".join(f"*{other.form}" for other in cell.others)))

    def as_typed(action: CorrectForm) -> CorrectForm:
        return CorrectForm(language, action.line._replace(form=st.session_state[key]))

    withdrawal = CorrectForm(language, cell.line._replace(form=""))
    with st.form("correction", border=False):
        hint = "Write variants as a ~ b, and - for a form that does not exist."
        st.text_input("Right form", _written(cell), limits.WORD_LETTERS, key=key, help=hint)
        action_button(
            "Save", withdrawal, complete=as_typed, in_form=True, type="primary", disabled=not author
        )
    if not author:
        st.caption("Enter your name in the sidebar first.")
    elif cell.status in (Status.CORRECTED, Status.ABSENT):
        action_button("Withdraw the correction", withdrawal)


def _offer_many(run: Run, known: Knowledge) -> None:
    with st.expander("Export many paradigms"):
        typed = st.text_area("Lemmas, one a line", placeholder="Leave empty for all known lemmas")
        if st.button("Draft them"):
            lemmas = [line.strip() for line in typed.splitlines() if unify(line)] or known.lemmas
            cells = with_progress(inflection.guessed_paradigms(store(), run, known, lemmas))
            offer_table(lambda: inflection.as_table(cells), f"paradigms-{run.subject}")


def _written(cell: Filled) -> str:
    return " ~ ".join(cell.forms) or ABSENT


def _name(pos: str) -> str:
    return NAMES.get(PARTS_OF_SPEECH.get(pos, ""), "Not given")


def grid_html(cells: Sequence[Filled]) -> str:
    rows: dict[Tags, dict[str, Filled]] = {}
    for cell in cells:
        rows.setdefault(row_of(cell.line.tags), {})[number_of(cell.line.tags)] = cell
    numbers = [n for n in NUMBERS if any(n in row for row in rows.values())] or [""]
    head = "".join(f'<th scope="col">{number}</th>' for number in ("", *numbers))
    body = "".join(_row(tags, row, numbers) for tags, row in rows.items())
    table = f'<table class="paradigm"><tr>{head}</tr>{body}</table>'
    return f'{_STYLE}<div style="overflow-x:auto">{table}</div>'


def _row(tags: Tags, row: dict[str, Filled], numbers: Sequence[str]) -> str:
    written = split_tags(next(iter(row.values())).line.tags_text)
    label = " ".join(tag for tag in written if tag in inflection_of(tags))
    name = f'<th scope="row">{escape(label)}</th>'
    numberless = f"<tr>{name}{_cell(row[''], len(numbers))}</tr>" if "" in row else ""
    numbered = "".join(_cell(row[number], 1) for number in numbers if number and number in row)
    return numberless + (f"<tr>{name}{numbered}</tr>" if numbered else "")


def _cell(cell: Filled, width: int) -> str:
    form, others = cell.line.form, [other.form for other in cell.others]
    if cell.is_predicted:
        text, note = f"*{form}", f"{cell.probability:.0%}"
        if cell.status is Status.DOUBTFUL:
            text, note = f"{text} ?", note + "".join(f", or *{other}" for other in others[:1])
    else:
        text, note = _written(cell), cell.author and f"corrected by {cell.author}"
    content = f"<span>{escape(text)}</span> <small>{escape(note)}</small>"
    return f'<td class="{cell.status}" colspan="{width}">{content}</td>'
