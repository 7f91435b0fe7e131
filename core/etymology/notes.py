"""Which set a note belongs to, as sets grow, merge and split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from core.cognates.verdicts import Pair
from core.etymology.sets import Annotation, CognateSet
from core.review.decisions import Decision

_Logs = Mapping[Pair, Sequence[Decision]]


@dataclass(frozen=True, slots=True)
class SetNote:
    """`members` are the words that the set had when the note was written."""

    members: frozenset[int]
    annotation: Annotation
    author: str
    id: int = 0


def notes_by_set(
    notes: Iterable[SetNote], sets: Iterable[CognateSet], logs: _Logs
) -> dict[Pair, list[SetNote]]:
    """By each set's key. A note goes to the set that has most of its members, and then the oldest.

    A word that has left takes no note along. If no set is left, the note waits for its words.
    """
    sets_of: dict[int, list[CognateSet]] = defaultdict(list)
    for cognates in sets:
        for word in cognates.own_words:
            sets_of[word.id].append(cognates)
    found: dict[Pair, list[SetNote]] = defaultdict(list)
    for note in notes:
        near = {s.key: s for word in note.members for s in sets_of.get(word, ())}
        shared = Counter({key: len(s.ids & note.members) for key, s in near.items()})
        begun = {key: min(logs[pair][0].time for pair in s.pairs) for key, s in near.items()}
        if not near:
            continue
        best = min(near, key=lambda key: (-shared[key], begun[key]))
        parted = (logs[p][-1].time for p in combinations(sorted(note.members), 2) if p in logs)
        if shared[best] >= min(2, len(note.members)) or any(begun[best] < t for t in parted):
            found[best].append(note)
    return dict(found)
