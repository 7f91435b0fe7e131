"""Finding cognate sets."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from core.etymology.sets import CognateSet
from db.store import Store
from kinword.review.snapshot import Snapshot, words_matching


class Kind(StrEnum):
    ALL = "All sets"
    CONFLICT = "With a conflict"
    DOUBTFUL = "To check"
    COMPOUND = "With a compound"
    LOAN = "With a loan"


_TESTS: dict[Kind, Callable[[CognateSet], object]] = {
    Kind.ALL: lambda cognates: True,
    Kind.CONFLICT: lambda cognates: cognates.conflicts,
    Kind.DOUBTFUL: CognateSet.unlike_words,
    Kind.COMPOUND: lambda cognates: cognates.compounds,
    Kind.LOAN: lambda cognates: cognates.loans,
}


def find_sets(
    store: Store, work: Snapshot, text: str = "", kind: Kind = Kind.ALL
) -> list[CognateSet]:
    """The sets of the kind that have the text in a headword or a gloss, best match first."""
    found = work.sets
    if text.strip():
        ranks = words_matching(store, work, text)
        found = [s for s in found if not ranks.keys().isdisjoint(s.ids)]
        found.sort(key=lambda s: min(ranks[word.id] for word in s.words if word.id in ranks))
    else:
        found = sorted(found, key=lambda s: (not s.conflicts, -len(s.words), s.pairs[0]))
    return list(filter(_TESTS[kind], found))


def set_of(word_id: int, sets: Iterable[CognateSet]) -> CognateSet | None:
    """The first set with the word."""
    return next((s for s in sets if word_id in s.ids), None)
