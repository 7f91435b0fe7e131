"""Choosing two languages, and following the run that ranks them."""

from collections.abc import Sequence

import streamlit as st

from core.cognates.ranking import Ranking
from core.lexicon.languages import language_name
from kinword.cognates.actions import RankLanguages
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob
from kinword.jobs.actions import StartRun
from kinword.lexicon import queries as lexicon
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.encoders import offer_encoder
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_NAMED = 5


def choose_languages() -> tuple[str, str]:
    """At first the user's own dictionaries, or else North and Skolt Sami."""
    loaded = lexicon.languages(store())
    loaded.sort(key=lambda language: language.code not in ("sme", "sms"))
    return language_pair([language.code for language in loaded])


def note_starter_words(*codes: str) -> None:
    loaded = lexicon.languages(store())
    if names := [language_name(x.code) for x in loaded if x.starter and x.code in codes]:
        st.caption(
            f"{plain(', '.join(names))}: a small model-written starter list. "
            "Load real dictionaries on the Dictionaries page."
        )


def offer_meaning_encoder(*codes: str) -> None:
    if not all(x.starter for x in lexicon.languages(store()) if x.code in codes):
        offer_encoder("meanings", "Ranking is better with")


def awaited_ranking(a: str, b: str, model: str) -> Ranking:
    """The ranking in use. Until there is one, the page ends here with the run's progress."""
    offer_meaning_encoder(a, b)
    job = RankingJob.of(a, b, model)
    run = job.queue_if_stale(store())
    ranking = ranking_in_use(store(), a, b, model)
    if not ranking:
        languages = plain(job.description)
        st.info(f"{languages} are not ranked yet. Whole dictionaries take about a minute.")
        show_run(run)
        if not (run and run.is_unfinished):
            action_button("Rank them", StartRun(job), type="primary")
        st.stop()
    return ranking


def show_unranked(jobs: Sequence[RankingJob]) -> None:
    """Offer to rank these pairs of languages, or follow the runs that do."""
    latest = [job.latest(store()) for job in jobs]
    if waiting := [run for run in latest if run and run.is_unfinished]:
        show_run(min(waiting, key=lambda run: run.id))
    elif jobs:
        titles = "; ".join(job.description for job in jobs[:_MOST_NAMED])
        more = f"; and {len(jobs) - _MOST_NAMED} more" * (len(jobs) > _MOST_NAMED)
        st.caption(plain(f"Not ranked yet: {titles}{more}."))
        action_button("Rank these too", RankLanguages(tuple(jobs)), key="rank_too")
