"""Choosing two languages, and following the run that ranks them."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from core.cognates.ranking import Ranking
from core.lexicon.languages import language_name
from db.lexicon import words
from db.runs import UNFINISHED, Run
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.language_pair import Subject
from kinword.cognates.schedule import ask_for_ranking, queue_run
from kinword.jobs.job import Lane
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_NAMED = 5


def choose_languages() -> tuple[str, str]:
    """At first the user's own dictionaries, or else North and Skolt Sami."""
    loaded = words.languages(store())
    loaded.sort(key=lambda language: (language.starter, language.code not in ("sme", "sms")))
    return language_pair([language.code for language in loaded])


def note_starter_words(*codes: str) -> None:
    loaded = words.languages(store())
    if names := [language_name(x.code) for x in loaded if x.starter and x.code in codes]:
        st.caption(
            f"{plain(' and '.join(names))}: a small model-written starter list. "
            "Load real dictionaries on the Dictionaries page."
        )


def awaited_ranking(a: str, b: str, model: str) -> Ranking:
    """The ranking in use. Until there is one, the page ends here with the run's progress."""
    subject = Subject.of(a, b, model)
    run = ask_for_ranking(store(), subject)
    ranking = ranking_in_use(store(), a, b, model)
    if not ranking:
        _wait(subject, run)
    return ranking


def show_unranked(subjects: Sequence[Subject]) -> None:
    """Offer to rank these pairs of languages, or follow the runs that do."""
    latest = [subject.latest_run(store()) for subject in subjects]
    if waiting := [run for run in latest if run and run.state in UNFINISHED]:
        show_run(min(waiting, key=lambda run: run.id))
    elif subjects:
        titles = "; ".join(subject.title for subject in subjects[:_MOST_NAMED])
        more = f"; and {len(subjects) - _MOST_NAMED} more" * (len(subjects) > _MOST_NAMED)
        st.caption(plain(f"Not ranked yet: {titles}{more}."))
        if st.button("Rank these too"):
            for subject in subjects:
                queue_run(store(), subject, Lane.LONG)
            st.rerun()


def _wait(subject: Subject, run: Run) -> NoReturn:
    st.info(f"{plain(subject.title)} are not ranked yet. Whole dictionaries take about a minute.")
    show_run(run)
    if run.state not in UNFINISHED and st.button("Rank them", type="primary"):
        queue_run(store(), subject)
        st.rerun()
    st.stop()
