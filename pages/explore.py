"""Explore: search and filter the ranked candidates of two languages, and decide on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.cognates.models import MODELS
from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import Pair, Verdict
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from core.review.decisions import Standing
from kinword.cognates.browsing import (
    DISPUTED,
    UNDECIDED,
    Filter,
    best_matches,
    browse,
    job_in_use,
    ranking_in_use,
)
from kinword.cognates.ranking import RankingJob
from kinword.lexicon import queries as lexicon
from kinword.review import teamwork
from kinword.review.cards import cards, explained
from pages.widgets.cognates.cards import CARD_STYLE, card_html, probability_text, word_text
from pages.widgets.cognates.rankings import (
    awaited_ranking,
    choose_languages,
    note_starter_words,
    show_unranked,
)
from pages.widgets.review.card_list import card_list
from pages.widgets.review.deciding import choose_word, decision_form
from pages.widgets.shared.selection import open_view, url_choice, url_text
from pages.widgets.shared.session import page_memory, store
from pages.widgets.shared.text import plain

PAGE_SIZE = 6
IN_USE = "in-use"


@dataclass
class ListPlace:
    """Where the user is in one list.

    The list goes by the `standings` and the `ranking` that it was opened with, so that deciding
    moves no card, and Next skips none.
    """

    view: object
    ranking: Ranking
    run: int | None
    standings: Mapping[Pair, Standing]
    start: int = 0


def place_in_list(job: RankingJob, view: object, ranking: Ranking) -> ListPlace:
    place: ListPlace | None = page_memory().get("place")
    if not place or place.view != view:
        run, standings = job.active(store()), teamwork.standings(store(), job.a, job.b)
        place = page_memory()["place"] = ListPlace(
            view, ranking, run.id if run else None, standings
        )
    return place


def welcome() -> None:
    """Every first visit lands here, a journalist's too."""
    if not all(language.starter for language in lexicon.languages(store())):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Words that may share an origin, likeliest first.", width="content")
        load, draft = "Load dictionaries", "Journalist? Draft news from statistics"
        st.page_link("pages/dictionaries.py", label=load, icon=":material/library_books:")
        st.page_link("pages/compare.py", label=draft, icon=":material/newspaper:")


@st.fragment
def show_candidates(a: str, b: str, model: str) -> None:
    ranking = awaited_ranking(a, b, model)
    wanted = choose_filter()
    job = RankingJob.of(a, b, model)
    place = place_in_list(job, (a, b, model, wanted, store().identity), ranking)
    start, seen = place.start, place.standings
    found = browse(store(), a, b, place.ranking, wanted, start=start, limit=PAGE_SIZE, seen=seen)
    with st.container(horizontal=True, vertical_alignment="center"):
        last = start + len(found.candidates)
        st.caption(f"{min(start + 1, last):,} to {last:,} of {found.total:,} candidates")
        show_status(job, place.run)
        for label, to in (("Previous", start - PAGE_SIZE), ("Next", start + PAGE_SIZE)):
            turn = partial(setattr, place, "start", to)
            exists = 0 <= to < max(found.total, 1)
            st.button(label, type="tertiary", disabled=not exists, on_click=turn)
    if not found.total:
        st.info("No candidate fits. Widen the filters, or add the pair yourself.")
    show_cards(found.candidates, model)


@st.fragment(run_every=2)
def show_status(job: RankingJob, shown_run: int | None) -> None:
    """A new ranking is offered, not forced, so that no card moves under the pointer."""
    latest, active = job.latest(store()), job.active(store())
    if latest and latest.is_unfinished:
        st.caption(f"A new ranking is on its way: {latest.progress:.0%}.")
    elif active and active.id != shown_run and st.button("Show the new ranking"):
        page_memory().clear()
        st.rerun()


def choose_filter() -> Filter:
    row = st.container(key="paired_filters")
    search, least, pos, verdict, routine = row.columns([4, 2, 2, 2, 3], vertical_alignment="bottom")
    with search:
        text = url_text("Search", key="q", placeholder="Word or gloss, in plain letters")
    return Filter(
        search=text.strip(),
        at_least=least.slider(
            "Probability at least", 0, 95, 0, 5, "%d%%", key="least", bind="query-params"
        )
        / 100,
        pos=pos.selectbox(
            "Part of speech",
            ["", *NAMES],
            format_func=lambda tag: NAMES.get(tag, "any"),
            key="pos",
            bind="query-params",
        ),
        verdict=verdict.selectbox(
            "Verdict",
            ["", UNDECIDED, *map(str, Verdict), DISPUTED],
            format_func=lambda name: name or "any",
            key="verdict",
            bind="query-params",
        ),
        routine=routine.toggle("Names, loans, compounds", key="routine", bind="query-params"),
    )


def show_cards(candidates: Sequence[Candidate], model: str) -> None:
    """The first time, the words are painted before their reasons, which have to load the model."""
    shown, meanwhile = cards(store(), candidates), st.empty()
    if shown and "has_explained" not in st.session_state:
        with meanwhile.container():
            for card in shown:
                st.container(border=True).html(card_html(card, model))
            with st.spinner("Loading the model's reasons"):
                explained(store(), shown, model)
        meanwhile.empty()
        st.session_state.has_explained = True
    card_list(explained(store(), shown, model), model)


def show_word_everywhere(a: str) -> None:
    word = choose_word(a, f"A word in {language_name(a)}", key="word")
    if word is None:
        return
    others = [language.code for language in lexicon.languages(store()) if language.code != a]
    matches = {code: best_matches(store(), word.id, a, code) for code in others}
    rows = [
        {
            "Language": language_name(code),
            "Match": word_text(card.b),
            "Chance": probability_text(card),
            "Verdict": card.standing.name if card.standing else "",
        }
        for code, found in matches.items()
        for card in cards(store(), found)
    ]
    if rows:
        escaped = [{name: plain(cell) for name, cell in row.items()} for row in rows]
        st.table(escaped, border="horizontal")
    show_unranked(
        [RankingJob.of(a, code) for code in others if not ranking_in_use(store(), a, code)]
    )


def add_pair(a: str, b: str) -> None:
    st.caption("Any two words can be linked, whatever they mean and however the model ranks them.")
    left, right = st.columns(2)
    with left:
        word_a = choose_word(a, f"{language_name(a)} word", key="word")
    with right:
        word_b = choose_word(b, f"{language_name(b)} word", key="partner")
    if word_a and word_b:
        decision_form(word_a, word_b)


welcome()
st.html(CARD_STYLE)
languages, models = st.columns([2, 1])
with languages:
    first, second = choose_languages()
with models:
    in_use = job_in_use(store(), first, second).model
    titles = {IN_USE: f"In use: {MODELS[in_use].title}"} | {k: m.title for k, m in MODELS.items()}
    chosen = url_choice("Model", list(titles), key="scorer", name=titles.__getitem__)
    chosen = in_use if chosen == IN_USE else chosen
note_starter_words(first, second)

views = {
    "Candidates": partial(show_candidates, first, second, chosen),
    "One word in all languages": partial(show_word_everywhere, first),
    "Add a pair": partial(add_pair, first, second),
}
with open_view(views) as show:
    show()
