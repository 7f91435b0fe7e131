"""The words that an etymon may be missing."""

from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import pair_of
from core.etymology.etymon import Etymon
from core.etymology.index import EtymonIndex
from db.lexicon import words
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob

# Both are judgements, not tuned.
_MIN_PROBABILITY = 0.05
_FOR_EACH_LANGUAGE = 3

_PROBABILITY = attrgetter("probability")


def missing_members(store: Store, etymon: Etymon, index: EtymonIndex) -> list[Candidate]:
    """For each language that the etymon lacks, its likeliest words, each with its best link.

    A word that has been decided against any member is not suggested again through another.
    """
    members = [word.id for word in etymon.reflexes]
    own = list(set(members) - {word.id for word in index.compounds_in(etymon)}) or members
    ranked, suggested = _ranked(store), []
    for language in _lacking(store, etymon):
        codes = (code for code in etymon.languages if RankingJob.of(code, language) in ranked)
        rankings = (ranking_in_use(store, code, language) for code in codes)
        links = (link for ranking in rankings if ranking for link in _links(ranking, own))
        best: dict[int, Candidate] = {}
        for link in sorted(links, key=_PROBABILITY, reverse=True):
            if not any(pair_of(member, link.b) in index.standings for member in members):
                best.setdefault(link.b, link)
        suggested += list(best.values())[:_FOR_EACH_LANGUAGE]
    return sorted(suggested, key=_PROBABILITY, reverse=True)


def rankings_wanted(store: Store, etymon: Etymon) -> list[RankingJob]:
    """A ranking for each language that the etymon lacks and that none of its own is ranked with."""
    loaded = {language.code for language in words.languages(store)}
    own = [code for code in etymon.languages if code in loaded]
    options = ([RankingJob.of(code, other) for code in own] for other in _lacking(store, etymon))
    ranked = _ranked(store)
    return [ways[0] for ways in options if ways and ranked.isdisjoint(ways)]


def _ranked(store: Store) -> set[RankingJob]:
    return {job for job in RankingJob.latest_of_each(store) if job.active(store)}


def _lacking(store: Store, etymon: Etymon) -> list[str]:
    return [x.code for x in words.languages(store) if x.code not in etymon.languages]


def _links(ranking: Ranking, reflexes: list[int]) -> Iterator[Candidate]:
    likely = ranking.only(ranking.probability >= _MIN_PROBABILITY)
    places = np.flatnonzero(np.isin(likely.a, reflexes))
    return (likely[place] for place in places.tolist())
