"""Collecting from the store what the writers need."""

from collections.abc import Iterable, Mapping, Sequence

from core.export.findings import Credit, Findings, Lexicon
from db import etymology as annotations
from db.lexicon import dictionaries, provenance, words
from db.store import Store
from kinword.review.state import review_state


def findings(store: Store, *, with_concept_lists: bool = False) -> Findings:
    work, written = review_state(store), annotations.annotations(store)
    concepts = provenance.concepts(store) if with_concept_lists else {}
    decided = {word for pair in work.standings for word in pair}
    sets = sorted(work.sets, key=lambda cognates: min(cognates.pairs))
    return Findings(
        lexicon(store, decided | concepts.keys(), concepts),
        work.in_force,
        work.standings,
        sets,
        [cognates.annotation(written, work.standings) for cognates in sets],
    )


def lexicon(
    store: Store, ids: Iterable[int], concepts: Mapping[int, Sequence[str]] | None = None
) -> Lexicon:
    found = words.words_by_id(store, ids)
    known = (listing.dictionary for listing in dictionaries.listings(store))
    credits = {d.id: Credit(d.id, d.name, d.credit, d.licence) for d in known}
    sources = {
        word: [credits[id_] for id_ in own if id_ in credits]
        for word, own in provenance.dictionaries_of(store, found).items()
    }
    return Lexicon(found, sources, concepts or {})
