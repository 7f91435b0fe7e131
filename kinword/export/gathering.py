"""Collecting from the store what is exported: decisions, cognate sets and ranked candidates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from core.cognates.ranking import Ranking, places_within
from core.cognates.verdicts import Pair, pair_of
from core.errors import KinwordError
from core.etymology.etymon import Etymon
from core.etymology.sets import Annotation, CognateSet
from core.etymology.sources import cited
from core.export.findings import Credit, Findings, Lexicon
from core.export.spreadsheets import RankedPair, candidates_table, sources_table
from core.io.sheet_output import OutputSheet
from core.review.decisions import Standing
from db.lexicon import dictionaries, words
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.etymology.etymons import bibliography, etymons
from kinword.lexicon.lookup import loaded_language
from kinword.review.state import review_state


def has_decisions(store: Store) -> bool:
    return bool(decisions.revision(store))


def findings(store: Store, *, with_concept_lists: bool = False) -> Findings:
    work = review_state(store)
    concepts = _concepts(store, work.standings) if with_concept_lists else {}
    decided = {word for pair in work.standings for word in pair}
    sets = sorted(work.sets, key=lambda cognates: min(cognates.pairs))
    found = lexicon(store, decided | concepts.keys(), concepts)
    return Findings(found, work.in_force, work.standings, sets, _annotations(store, sets))


def _annotations(store: Store, sets: Iterable[CognateSet]) -> list[Annotation]:
    index, works = etymons(store), bibliography(store)
    return [
        Annotation(
            "; ".join(proto.form for proto in etymon.proto_forms),
            "; ".join(cited(citation, works) for citation in etymon.citations),
            etymon.note,
        )
        for etymon in (index.with_reflexes(cognates.ids) or Etymon(()) for cognates in sets)
    ]


def _concepts(store: Store, standings: Mapping[Pair, Standing]) -> dict[int, list[str]]:
    """Those of real word lists. The starter list's count only for words that were confirmed."""
    confirmed = {
        w for pair, s in standings.items() if s.verdict and s.verdict.related for w in pair
    }
    listed = dictionaries.concepts(store, starter=True)
    made = words.words_by_id(store, confirmed & listed.keys())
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
