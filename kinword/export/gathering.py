"""Collecting from the store what is exported: decisions, etymons and ranked candidates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from core.cognates.ranking import Ranking, places_within
from core.cognates.verdicts import pair_of
from core.errors import KinwordError
from core.etymology.etymon import Etymon
from core.export.findings import Credit, Findings, Lexicon
from core.export.spreadsheets import RankedPair, candidates_table, sources_table
from core.io.sheet_output import OutputSheet
from db.lexicon import dictionaries, words
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.etymology.etymons import bibliography, etymons
from kinword.lexicon.lookup import loaded_language
from kinword.review.state import review_state


def has_decisions(store: Store) -> bool:
    return bool(decisions.revision(store) or etymons(store))


def findings(store: Store, *, with_concept_lists: bool = False) -> Findings:
    """With every word that has a decision or is in an etymon."""
    work, listed = review_state(store), list(etymons(store))
    members = _members(listed)
    concepts = _concepts(store, members) if with_concept_lists else {}
    found = lexicon(store, members.union(concepts, *work.standings), concepts)
    return Findings(found, work.in_force, work.standings, listed, bibliography(store))


def etymon_findings(store: Store) -> Findings:
    """Only the etymons' words and decisions, so that nobody else is credited."""
    index = etymons(store)
    related = (s for s in index.standings.values() if s.verdict and s.verdict.related)
    upheld = sorted((d for standing in related for d in standing.upheld), key=lambda d: d.time)
    found = lexicon(store, _members(index))
    return Findings(found, upheld, index.standings, list(index), bibliography(store))


def _members(listed: Iterable[Etymon]) -> set[int]:
    return {member.word.id for etymon in listed for member in etymon.members}


def _concepts(store: Store, members: set[int]) -> dict[int, list[str]]:
    """Those of real word lists. The starter list's count only for the etymons' members."""
    listed = dictionaries.concepts(store, starter=True)
    made = words.words_by_id(store, members & listed.keys())
    own = {id_: listed[id_] for id_, word in made.items() if word.is_model_made}
    return own | dictionaries.concepts(store, starter=False)


def lexicon(
    store: Store, ids: Iterable[int], concepts: Mapping[int, Sequence[str]] | None = None
) -> Lexicon:
    found = words.words_by_id(store, ids)
    known = (listing.dictionary for listing in dictionaries.listings(store))
    credits = {(d.id, d.origin): Credit(d.id, d.name, d.credit, d.licence) for d in known}
    # A word that a real dictionary has is credited to that alone.
    sources = {
        word: [credits[key] for id_ in own if (key := (id_, found[word].origin)) in credits]
        for word, own in dictionaries.dictionaries_of(store, found).items()
    }
    return Lexicon(found, sources, concepts or {})


def candidate_tables(
    store: Store, languages: Sequence[str], top: int, at_least: float
) -> tuple[list[OutputSheet], list[str]]:
    """Candidates between the languages (or of one with all others), their sources, and remarks."""
    rankings = (ranking_in_use(store, a, b) for a, b in _language_pairs(store, languages))
    ranked = [ranking for ranking in rankings if ranking is not None]
    if not ranked:
        raise KinwordError(
            "These languages have not been ranked yet. Open them on Explore, "
            "or run `kinword train LANG LANG`."
        )
    rows = [row for ranking in ranked for row in _best(store, ranking, top, at_least)]
    found = lexicon(store, {word for row in rows for word in (row.a, row.b)})
    made = {word.id for word in found.words.values() if word.is_model_made}
    kept = [row for row in rows if row.verdict or made.isdisjoint((row.a, row.b))]
    remarks = []
    if left_out := len(rows) - len(kept):
        found = lexicon(store, {word for row in kept for word in (row.a, row.b)})
        remarks = [f"Undecided pairs with a starter or predicted word are left out: {left_out:,}."]
    return [candidates_table(found, kept), sources_table(found)], remarks


def _language_pairs(store: Store, languages: Sequence[str]) -> list[tuple[str, str]]:
    asked = list(dict.fromkeys(loaded_language(store, language) for language in languages))
    loaded = [language.code for language in words.languages(store)]
    if len(asked) == 1:
        return [(asked[0], other) for other in loaded if other != asked[0]]
    return list(combinations(asked or loaded, 2))


def _best(store: Store, ranking: Ranking, top: int, at_least: float) -> Iterator[RankedPair]:
    likely, standings = ranking.only(ranking.probability >= at_least), decisions.standing(store)
    ranks = places_within(likely.a) + 1
    columns = (
        column[ranks <= top].tolist() for column in (likely.a, likely.b, ranks, likely.probability)
    )
    for a, b, rank, probability in zip(*columns, strict=True):
        standing = standings.get(pair_of(a, b))
        yield RankedPair(a, b, rank, probability, standing.name if standing else "")
