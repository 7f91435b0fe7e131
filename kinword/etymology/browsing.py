"""Finding cognate sets, and their notes."""

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum

from core.cognates.verdicts import Pair
from core.etymology.notes import SetNote, notes_by_set
from core.etymology.sets import Annotation, CognateSet
from db import etymology
from db.cache import cached
from db.store import Store
from kinword.review.state import ReviewState, review_state, words_matching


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


def set_of(words: Collection[int], sets: Iterable[CognateSet]) -> CognateSet | None:
    """The set that has these words as a confirmed pair, or else most of them."""
    near = (s for s in sets if not s.ids.isdisjoint(words))
    return max(near, key=lambda s: (tuple(words) in s.pairs, len(s.ids & {*words})), default=None)


def notes_of(store: Store, cognates: CognateSet) -> list[SetNote]:
    return _notes(store, review_state(store)).get(cognates.key, [])


def annotations(store: Store, state: ReviewState, sets: Iterable[CognateSet]) -> list[Annotation]:
    """Each set's notes as one."""
    notes = _notes(store, state)
    return [
        cognates.annotation([n.annotation for n in notes.get(cognates.key, ())], state.standings)
        for cognates in sets
    ]


@cached(revision=lambda store, _: tuple(etymology.set_notes(store)))
def _notes(store: Store, state: ReviewState) -> dict[Pair, list[SetNote]]:
    notes = etymology.set_notes(store)
    return notes_by_set(notes, state.sets, state.decisions.logs) if notes else {}
