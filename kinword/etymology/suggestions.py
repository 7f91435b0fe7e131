"""The words that a cognate set may be missing."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

import numpy as np

from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import Pair, pair_of
from core.etymology.sets import CognateSet
from core.review.decisions import Standing
from db.lexicon import words
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob

# Both are judgements, not tuned.
_MIN_PROBABILITY = 0.05
_FOR_EACH_LANGUAGE = 3

_PROBABILITY = attrgetter("probability")


def missing_members(
    store: Store, cognates: CognateSet, standings: Mapping[Pair, Standing]
) -> list[Candidate]:
    """For each language that the set lacks, its likeliest words, each with its best link.

    A word that has been decided against any member is not suggested again through another.
    """
    members = [word.id for word in cognates.words]
    ranked, suggested = _ranked(store), []
    for language in _lacking(store, cognates):
        owns = (own for own in cognates.languages if RankingJob.of(own, language) in ranked)
        rankings = (ranking_in_use(store, own, language) for own in owns)
        links = (link for ranking in rankings if ranking for link in _links(ranking, cognates))
        best: dict[int, Candidate] = {}
        for link in sorted(links, key=_PROBABILITY, reverse=True):
            if not any(pair_of(member, link.b) in standings for member in members):
                best.setdefault(link.b, link)
        suggested += list(best.values())[:_FOR_EACH_LANGUAGE]
    return sorted(suggested, key=_PROBABILITY, reverse=True)


def rankings_wanted(store: Store, cognates: CognateSet) -> list[RankingJob]:
    """A ranking for each language that the set lacks and that none of its own is ranked with."""
    loaded = {language.code for language in words.languages(store)}
    own = [code for code in cognates.languages if code in loaded]
    options = ([RankingJob.of(code, other) for code in own] for other in _lacking(store, cognates))
    ranked = _ranked(store)
    return [ways[0] for ways in options if ways and ranked.isdisjoint(ways)]


def _ranked(store: Store) -> set[RankingJob]:
    return {job for job in RankingJob.latest_of_each(store) if job.active(store)}


def _lacking(store: Store, cognates: CognateSet) -> list[str]:
    return [x.code for x in words.languages(store) if x.code not in cognates.languages]


def _links(ranking: Ranking, cognates: CognateSet) -> Iterator[Candidate]:
    likely = ranking.only(ranking.probability >= _MIN_PROBABILITY)
    places = np.flatnonzero(np.isin(likely.a, [word.id for word in cognates.own_words]))
    return (likely[place] for place in places.tolist())
