"""Finding cognate sets."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from core.etymology.sets import CognateSet
from db.store import Store
from kinword.review.state import ReviewState, words_matching


class SetFilter(StrEnum):
    ALL = "All sets"
    CONFLICT = "With a conflict"
    DOUBTFUL = "To check"
    COMPOUND = "With a compound"
    LOAN = "With a loan"


_TESTS: dict[SetFilter, Callable[[CognateSet], object]] = {
    SetFilter.ALL: lambda cognates: True,
    SetFilter.CONFLICT: lambda cognates: cognates.conflicts,
    SetFilter.DOUBTFUL: CognateSet.unlike_words,
    SetFilter.COMPOUND: lambda cognates: cognates.compounds,
    SetFilter.LOAN: lambda cognates: cognates.loans,
}


def find_sets(
    store: Store, state: ReviewState, text: str = "", kind: SetFilter = SetFilter.ALL
) -> list[CognateSet]:
    """The sets of the kind that have the text in a headword or a gloss, best match first."""
    found = state.sets
    if text.strip():
        ranks = words_matching(store, state, text)
        found = [s for s in found if not ranks.keys().isdisjoint(s.ids)]
        found.sort(key=lambda s: min(ranks[word.id] for word in s.words if word.id in ranks))
    else:
        found = sorted(found, key=lambda s: (not s.conflicts, -len(s.words), s.pairs[0]))
    return list(filter(_TESTS[kind], found))


def set_of(word_id: int, sets: Iterable[CognateSet]) -> CognateSet | None:
    """The first set with the word."""
    return next((s for s in sets if word_id in s.ids), None)
