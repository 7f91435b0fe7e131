"""Splitting, merging and annotating cognate sets.

A set is only what its pairs make it, so a split or a merge is a batch of decisions on pairs.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from core.cognates.verdicts import Pair, Verdict
from core.errors import KinwordError
from core.etymology.editing import joining_pair, rejoining_pairs
from core.etymology.notes import SetNote
from core.etymology.sets import Annotation, CognateSet
from core.review.decisions import own_decision
from db import etymology
from db.review import decisions
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.etymology.browsing import notes_of
from kinword.review.actions import UndoDecisions
from kinword.review.state import review_state


@dataclass(frozen=True)
class SetAction(Action):
    """`key` is a pair of the set, which no other set has."""

    key: Pair

    @property
    def target(self) -> Hashable:
        return "sets"

    def revision(self, store: Store) -> Hashable:
        return (cognates := review_state(store).set_with(self.key)) and cognates.ids

    def what_changed(self, store: Store) -> str:
        return "The set has gained or lost words since your page was drawn."


@dataclass(frozen=True)
class SplitSet(SetAction):
    """Give the verdict to each pair that joins a leaving word to a staying one.

    Where a colleague confirmed such a pair, it becomes disputed, which also parts the set.
    The staying words remain one set, and keep its notes.
    """

    leaving: frozenset[int]
    verdict: Verdict

    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        cognates, leaving = _set(store, self.key), self.leaving
        crossing = [(a, b) for a, b in cognates.pairs if (a in leaving) != (b in leaving)]
        if not crossing:
            raise KinwordError("Choose some of the set's words to take out, but not all.")
        rejoining = rejoining_pairs(cognates, leaving, decisions.standing(store))
        verdicts = dict.fromkeys(crossing, self.verdict) | dict.fromkeys(rejoining, Verdict.COGNATE)
        staying = cognates.ids - leaving
        if len(staying) > 1 and (notes := notes_of(store, cognates)):
            kept = [replace(note, members=staying) for note in notes]
            etymology.write_notes(store, kept, [note.id for note in notes])
        gone = ", ".join(word.headword for word in cognates.words if word.id in leaving)
        return Receipt(f"Taken out of the set: {gone}.", _decide(store, author, verdicts))


@dataclass(frozen=True)
class MergeSets(SetAction):
    other: Pair

    removes = True

    def revision(self, store: Store) -> Hashable:
        other = review_state(store).set_with(self.other)
        return super().revision(store), other and other.ids

    def apply(self, store: Store, author: str) -> Receipt:
        both = _set(store, self.key), _set(store, self.other)
        a, b = joining_pair(*both, decisions.standing(store), author)
        undo = _decide(store, author, {(a.id, b.id): Verdict.COGNATE})
        return Receipt(f"The sets are merged by confirming {a.headword} and {b.headword}.", undo)


@dataclass(frozen=True)
class AnnotateSet(SetAction):
    """Replace every note that the set has."""

    annotation: Annotation

    def revision(self, store: Store) -> Hashable:
        cognates = review_state(store).set_with(self.key)
        return cognates and tuple(note.id for note in notes_of(store, cognates))

    def what_changed(self, store: Store) -> str:
        cognates = review_state(store).set_with(self.key)
        if cognates and (notes := notes_of(store, cognates)):
            return f"{notes[-1].author} has changed the set's notes since your page was drawn."
        return super().what_changed(store)

    def apply(self, store: Store, author: str) -> Receipt:
        cognates = _set(store, self.key)
        old = notes_of(store, cognates)
        if [note.annotation for note in old] == [self.annotation]:
            return Receipt("These are its notes already. Nothing was changed.", changed=False)
        new = SetNote(cognates.ids, self.annotation, author)
        [written] = etymology.write_notes(store, [new], [note.id for note in old])
        return Receipt("The set's notes are saved.", RestoreSetNotes(written, tuple(old)))


@dataclass(frozen=True)
class RestoreSetNotes(Action):
    note_id: int
    earlier: tuple[SetNote, ...]

    @property
    def target(self) -> Hashable:
        return "sets"

    def revision(self, store: Store) -> Hashable:
        return any(note.id == self.note_id for note in etymology.set_notes(store))

    def apply(self, store: Store, author: str) -> Receipt:
        etymology.write_notes(store, self.earlier, [self.note_id])
        return Receipt("The set has its earlier notes again.")


def _set(store: Store, key: Pair) -> CognateSet:
    if cognates := review_state(store).set_with(key):
        return cognates
    raise KinwordError("That set has been taken apart. Choose it again from the list.")


def _decide(store: Store, author: str, verdicts: Mapping[Pair, Verdict]) -> UndoDecisions:
    standings = decisions.standing(store)
    revised = (own_decision(standings, pair, author).revised(v) for pair, v in verdicts.items())
    return UndoDecisions(decisions.record_batch(store, revised))
