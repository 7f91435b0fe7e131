"""Projecting a word into a related language, and the gaps that projection finds."""

from collections.abc import Sequence

import streamlit as st

from core.errors import KinwordError
from core.io import limits
from core.io.sheet_output import OutputSheet
from core.lexicon.entries import Word, gloss_text, marked_headword, origin_mark
from core.lexicon.languages import language_name
from core.progress import finish
from core.text.spelling import search_key, unify
from kinword.forms import gaps, projection
from kinword.forms.accepting import AcceptPredictions, can_accept, stands_for
from kinword.forms.projection import ProjectedForm, ProjectionJob
from kinword.forms.spellings import by_spelling
from kinword.jobs import Run
from kinword.jobs.actions import StartRun
from kinword.lexicon import queries as lexicon
from pages.widgets.forms.downloads import offer_table
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.dataframes import column_styles
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, with_commands

_SHOWN_GAPS = 500


def show_projection() -> None:
    direction, run = _model()
    text = st.text_input(
        f"{plain(language_name(direction.a))} word",
        key="word",
        max_chars=limits.WORD_LETTERS,
        bind="query-params",
        placeholder="Any word, in the dictionary or not",
        width=420,
    )
    if not unify(text):
        return
    sources = by_spelling(store(), direction.a).get(unify(text, direction.a), [])
    st.caption(plain(_glosses(sources)) if sources else "This word is not in the dictionary.")
    source = sources[0] if sources else None
    if len(sources) > 1:
        source = st.radio(
            "Meaning to add it with", sources, format_func=lambda w: plain(_glosses([w]) or w.pos)
        )
    _show_cognates(direction, unify(text, direction.a))
    (forms,) = finish(projection.project(store(), run, [text], top=projection.SHOWN_FORMS))
    for form in forms:
        _show_form(direction, form, source)


def show_gaps() -> None:
    direction, model = _model()
    job = gaps.GapsJob(direction.a, direction.b)
    run, latest = job.active(store()), job.latest(store())
    st.write(
        f"{plain(language_name(direction.a))} words with no confirmed cognate, whose predicted "
        f"form is not among the words of {plain(language_name(direction.b))}."
    )
    show_run(latest)
    is_current = run is not None and run.parent_id == model.id
    if run and not is_current:
        st.warning("The model has been trained since. This list is the earlier model's.")
    if not (latest and latest.is_unfinished):
        label = "Find the gaps again" if run else "Find the gaps"
        action_button(label, StartRun(job), type="secondary" if is_current else "primary")
    if run:
        _show_gaps(direction, gaps.gaps(store(), run))


def _model() -> tuple[ProjectionJob, Run]:
    """The chosen languages and their model. The page stops here until there is one."""
    direction = ProjectionJob(*language_pair([own.code for own in lexicon.languages(store())]))
    try:
        direction.require_pairs(store())
    except KinwordError as error:
        st.info(with_commands(error))
        st.page_link("pages/review.py", label="Review", icon=":material/keyboard:")
        st.stop()
    latest = direction.latest(store()) or direction.queue_if_stale(store())
    run = direction.active(store())
    show_run(latest)
    with st.container(horizontal=True, vertical_alignment="center"):
        if run:
            changed = " Pairs or words have changed since." * direction.is_stale(store(), run)
            st.caption(with_commands(run.message + changed), width="content")
        if not (latest and latest.is_unfinished):
            icon = ":material/refresh:"
            action_button("Train again", StartRun(direction), type="tertiary", icon=icon)
    if run is None:
        st.stop()
    return direction, run


def _show_cognates(direction: ProjectionJob, spelling: str) -> None:
    job, sets = direction.with_cognates(store(), [spelling])
    if sets:
        latest = job.queue_if_stale(store())
        if job.usable(store()):
            members = ", ".join(sorted(set(sets[spelling].values())))
            st.caption(plain(f"Predicted from its whole etymon: {members}."))
        else:
            show_run(latest)


def _show_form(direction: ProjectionJob, form: ProjectedForm, source: Word | None) -> None:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    is_real = not all(word.is_model_made for word in form.attested)
    row.markdown(f"**{plain(form.form)}**" if is_real else plain(f"*{form.form}"), width=220)
    percent = f"{form.probability:.0%}" if form.probability >= 0.01 else "< 1%"
    row.text("" if form.confirmed else percent, width=70)
    with row:
        if form.attested:
            if is_real or form.confirmed:
                st.badge(
                    "Confirmed cognate" if form.confirmed else "In the dictionary", color="green"
                )
            if not is_real:
                st.badge(origin_mark(form.attested[0]).capitalize(), color="orange")
            st.caption(plain(_glosses(form.attested)))
            if stands_for(form.attested, source):
                return
        else:
            st.badge("Predicted, not in the dictionary", color="gray")
        action_button(
            "Add to the dictionary",
            AcceptPredictions(direction.b, ((form.form, source),)),
            key=f"accept_{form.form}",
            type="tertiary",
            icon=":material/add:",
            disabled=not can_accept(store(), direction.b),
        )


def _show_gaps(direction: ProjectionJob, found: Sequence[gaps.Gap]) -> None:
    typed = st.text_input("Only words that begin with", key="start", bind="query-params", width=300)
    if key := search_key(typed):
        ids = set(lexicon.search(store(), direction.a, typed))
        found = [
            g for g in found if g.word.id in ids and search_key(g.word.headword).startswith(key)
        ]
    shown = found[:_SHOWN_GAPS]
    part = f" The first {len(shown):,} are shown: search or download for the rest."
    st.caption(
        f"{len(found):,} gaps, surest first.{part * (len(found) > len(shown))} "
        "Tick the forms that you know to be real words."
    )
    table = st.dataframe(
        {
            "Word": [marked_headword(gap.word) for gap in shown],
            "Meaning": [gloss_text(gap.word.glosses) for gap in shown],
            "Predicted form": [f"*{gap.form}" for gap in shown],
            "Probability": [round(100 * gap.probability) for gap in shown],
        },
        hide_index=True,
        column_config=column_styles(),
        key=f"gaps_{hash(tuple((gap.word.id, gap.form) for gap in shown))}",
        on_select="rerun",
    )
    ticked = [(shown[row].form, shown[row].word) for row in table["selection"]["rows"]]
    action_button(
        f"Add {len(ticked)} to the dictionary",
        AcceptPredictions(direction.b, tuple(ticked)),
        disabled=not (ticked and can_accept(store(), direction.b)),
    )
    offer_table(lambda: _gap_table(found), f"gaps-{direction.subject}")


def _gap_table(found: Sequence[gaps.Gap]) -> OutputSheet:
    rows = [
        (word.headword, word.pos, gloss_text(word.glosses), form, round(probability, 4))
        for word, form, probability in found
    ]
    return OutputSheet("Gaps", ("word", "pos", "gloss", "predicted_form", "probability"), rows)


def _glosses(own: Sequence[Word]) -> str:
    return " | ".join(filter(None, (gloss_text(word.glosses) for word in own)))[:200]
