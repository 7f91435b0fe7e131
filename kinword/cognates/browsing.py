"""Searching and filtering the ranking in use."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from core.cognates.models import DEFAULT
from core.cognates.pair_categories import Routine
from core.cognates.ranking import Candidate, Ranking, is_among, places_within
from core.cognates.verdicts import Pair, pair_of
from core.review.decisions import Standing
from core.text.spelling import search_key
from db.cache import cached
from db.cognates import chosen_model
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.ranking import RankingJob

UNDECIDED, DISPUTED = "undecided", "disputed"
_BEST_OF_A_WORD = 3
_HITS_CHECKED = 30


@dataclass(frozen=True, slots=True)
class Filter:
    """`verdict` is a verdict's name, `UNDECIDED` or `DISPUTED`. Empty values let all through.

    A search, or a verdict that was given, finds names, compounds and loans whatever `routine` says.
    """

    search: str = ""
    at_least: float = 0.0
    pos: str = ""
    verdict: str = ""
    routine: bool = True


@dataclass(frozen=True, slots=True)
class CandidatePage:
    candidates: list[Candidate]
    total: int


def job_in_use(store: Store, a: str, b: str) -> RankingJob:
    """That of the model which users have chosen, once it has ranked the words."""
    job = RankingJob.of(a, b, chosen_model(store, a, b))
    return job if job.model == DEFAULT or job.active(store) else RankingJob.of(a, b)


def ranking_in_use(store: Store, a: str, b: str, model: str | None = None) -> Ranking | None:
    """With the words of `a` first, or None before the first run has finished."""
    job = RankingJob.of(a, b, model) if model else job_in_use(store, a, b)
    run = job.active(store)
    if run is None:
        return None
    ranking = _without_gone_words(store, job.result(store, run))
    return ranking if a == job.a else ranking.flipped()


def browse(
    store: Store,
    a: str,
    b: str,
    ranking: Ranking,
    wanted: Filter,
    *,
    start: int = 0,
    limit: int,
    seen: Mapping[Pair, Standing] | None = None,
) -> CandidatePage:
    """One page of candidates. Decided pairs that the model did not suggest are found too.

    `seen` are earlier standings to go by, so that the pages stay the same while a user decides.
    """
    standing = decisions.standing(store, a, b) if seen is None else seen
    hits = [words.search(store, language, wanted.search) for language in (a, b)]
    if wanted.search:
        ids = {*hits[0], *hits[1]}
        ranking = ranking.only(ranking.involves(ids))
        ranking = with_pairs(store, a, ranking, [p for p in standing if not ids.isdisjoint(p)])
    elif wanted.verdict not in ("", UNDECIDED):
        ranking = with_pairs(store, a, ranking.only(ranking.among(standing)), standing)
    elif not wanted.routine:
        ranking = ranking.only(ranking.routine == Routine.NO)
    if wanted.at_least:
        ranking = ranking.only(ranking.probability >= wanted.at_least)
    if wanted.pos:
        fit = {w.id for code in (a, b) for w in words.words(store, code) if w.pos == wanted.pos}
        ranking = ranking.only(ranking.involves(fit))
    if wanted.verdict == UNDECIDED:
        ranking = ranking.only(~ranking.among(standing))
    elif wanted.verdict:
        given = [pair for pair, stands in standing.items() if stands.name == wanted.verdict]
        ranking = ranking.only(ranking.among(given))
    if wanted.search:
        firsts = (id_ for found in hits for id_ in found[:_HITS_CHECKED])
        exact = _exact_hits(store, firsts, wanted.search)
        ranking = _first(_exact_first(ranking, exact), _related(standing, {*exact} or ids))
    places = range(start, min(start + limit, len(ranking)))
    return CandidatePage([ranking[place] for place in places], len(ranking))


def best_matches(store: Store, word_id: int, a: str, b: str) -> list[Candidate]:
    """A word of `a`'s confirmed partners in `b` and then its best few candidates."""
    ranking = ranking_in_use(store, a, b)
    related = _related(decisions.standing(store, a, b), {word_id})
    confirmed = [Candidate(word_id, x + y - word_id) for x, y in related]
    if ranking is None:
        return confirmed
    own = _first(with_pairs(store, a, ranking.only(ranking.a == word_id), related), related)
    return [own[place] for place in range(min(len(own), len(related) + _BEST_OF_A_WORD))]


def with_pairs(store: Store, a: str, ranking: Ranking, pairs: Collection[Pair]) -> Ranking:
    """The ranking, whose first language is `a`, followed by those of the pairs that it lacks."""
    ranked = ranking.only(ranking.among(pairs))
    missing = set(pairs) - set(map(pair_of, ranked.a.tolist(), ranked.b.tolist()))
    firsts = words.words_by_id(store, (first for first, _ in missing), glosses=False)
    facing = [pair if firsts[pair[0]].language == a else pair[::-1] for pair in sorted(missing)]
    return ranking.with_unscored(facing)


@cached(keep=8, revision=lambda store, _: words.revision(store))
def _without_gone_words(store: Store, ranking: Ranking) -> Ranking:
    """Removed and merged words leave at once, without waiting for the next run."""
    stale = ranking.involves({*words.out_of_use(store), *words.merges(store)})
    return ranking.only(~stale) if stale.any() else ranking


def _related(standing: Mapping[Pair, Standing], ids: set[int]) -> list[Pair]:
    own = (pair for pair in standing if not ids.isdisjoint(pair))
    return [pair for pair in own if (verdict := standing[pair].verdict) and verdict.related]


def _first(ranking: Ranking, pairs: Collection[Pair]) -> Ranking:
    return ranking.only(np.argsort(~ranking.among(pairs), kind="stable"))


def _exact_hits(store: Store, ids: Iterable[int], text: str) -> list[int]:
    key = search_key(text)
    return [
        word.id
        for word in words.words_by_id(store, ids).values()
        if key in map(search_key, (word.headword, *(gloss.text for gloss in word.glosses)))
    ]


def _exact_first(ranking: Ranking, exact: list[int]) -> Ranking:
    """The very word that was asked for comes before the compounds that contain it."""
    leads = np.zeros(len(ranking), bool)
    for side in (ranking.a, ranking.b):
        places = np.flatnonzero(is_among(side, exact))
        leads[places[places_within(side[places]) < _BEST_OF_A_WORD]] = True
    return ranking.only(np.argsort(~leads, kind="stable"))
