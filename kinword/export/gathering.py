"""Collecting from the store what is exported: words, decisions and etymons."""

from collections.abc import Iterable, Mapping, Sequence

from core.etymology.etymon import Etymon
from core.export.findings import Credit, Findings, Lexicon
from core.lexicon.entries import Word
from db.lexicon import dictionaries, words
from db.review import decisions
from db.store import Store
from kinword.etymology.alignments import unit_splitter
from kinword.etymology.etymons import bibliography, etymons
from kinword.review.state import review_state


def has_decisions(store: Store) -> bool:
    return bool(decisions.revision(store) or etymons(store))


def findings(store: Store, *, with_concept_lists: bool = False) -> Findings:
    """With every word that has a decision or is in an etymon."""
    work, listed = review_state(store), list(etymons(store))
    members = _members(listed)
    concepts = _concepts(store, members) if with_concept_lists else {}
    others = words.words_by_id(store, set(concepts).union(*work.standings) - members.keys())
    found, works = lexicon(store, members | others, concepts), bibliography(store)
    return Findings(found, work.in_force, work.standings, listed, works, unit_splitter(store))


def etymon_findings(store: Store) -> Findings:
    """Only the etymons' words and decisions, so that nobody else is credited."""
    index = etymons(store)
    related = (s for s in index.standings.values() if s.verdict and s.verdict.related)
    upheld = sorted((d for standing in related for d in standing.upheld), key=lambda d: d.time)
    found, works = lexicon(store, _members(index)), bibliography(store)
    return Findings(found, upheld, index.standings, list(index), works, unit_splitter(store))


def _members(listed: Iterable[Etymon]) -> dict[int, Word]:
    return {member.word.id: member.word for etymon in listed for member in etymon.members}


def _concepts(store: Store, members: Mapping[int, Word]) -> dict[int, list[str]]:
    """Those of real word lists. The starter list's count only for the etymons' members."""
    listed = dictionaries.concepts(store, starter=True).items()
    own = {id_: names for id_, names in listed if id_ in members and members[id_].is_model_made}
    return own | dictionaries.concepts(store, starter=False)


def lexicon(
    store: Store, found: Mapping[int, Word], concepts: Mapping[int, Sequence[str]] | None = None
) -> Lexicon:
    known = (listing.dictionary for listing in dictionaries.listings(store))
    credits = {(d.id, d.origin): Credit(d.id, d.name, d.credit, d.licence) for d in known}
    # A word that a real dictionary has is credited to that alone.
    sources = {
        word: [credits[key] for id_ in own if (key := (id_, found[word].origin)) in credits]
        for word, own in dictionaries.dictionaries_of(store, found).items()
    }
    return Lexicon(found, sources, concepts or {})
