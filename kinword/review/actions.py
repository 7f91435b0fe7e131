"""Deciding on pairs, settling disputes and importing decisions, each as a batch to undo."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from core.cognates.verdicts import Pair, Verdict
from core.errors import KinwordError
from core.io.files import File
from core.review.decisions import Decision, DecisionDetails, own_decision
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.lexicon.summaries import counted
from kinword.review.importing import import_labels


@dataclass(frozen=True)
class Decide(Action):
    """One verdict on the pairs, or on those of them that are `ticked`. None withdraws.

    Without `details`, the author's earlier ones are kept. Colleagues' decisions stay as they are.
    """

    author: str
    pairs: tuple[Pair, ...]
    verdict: Verdict | None
    ticked: tuple[Pair, ...] | None = None
    details: DecisionDetails | None = None

    @property
    def target(self) -> Hashable:
        return "decisions", self.author

    def revision(self, store: Store) -> Hashable:
        return tuple(own.uid for own in self._own(store, self.pairs) if own.verdict)

    def what_changed(self, store: Store) -> str:
        if len(self.pairs) > 1:
            return "You have decided some of these pairs since this page was drawn."
        verdict = self._own(store, self.pairs)[0].verdict or "withdrawn"
        return f"You have changed your decision since this page was drawn. It is now: {verdict}."

    def apply(self, store: Store, author: str) -> Receipt:
        pairs = self.pairs if self.ticked is None else self.ticked
        if not pairs:
            raise KinwordError("Tick the rows to decide first.")
        revised = (
            (own, own.revised(self.verdict, self.details)) for own in self._own(store, pairs)
        )
        new = [decision for own, decision in revised if decision.content != own.content]
        if not new:
            return Receipt("That is your decision already. Nothing was changed.", changed=False)
        what = _headwords(store, (new[0].a, new[0].b)) if len(new) == 1 else f"{len(new):,} pairs"
        message = f"Saved as {self.verdict}: {what}." if self.verdict else f"Withdrawn: {what}."
        return Receipt(message, UndoDecisions(decisions.record_batch(store, new)))

    def _own(self, store: Store, pairs: tuple[Pair, ...]) -> list[Decision]:
        standings = decisions.standing(store)
        return [own_decision(standings, pair, self.author) for pair in pairs]


@dataclass(frozen=True)
class Settle(Action):
    """Overrule the verdicts so far. They stay in the log and in the measure of agreement."""

    pair: Pair
    verdict: Verdict
    note: str = ""
    borrower: int | None = None

    removes = True

    @property
    def target(self) -> Hashable:
        return "dispute", self.pair

    def revision(self, store: Store) -> Hashable:
        return decisions.standing(store).get(self.pair)

    def what_changed(self, store: Store) -> str:
        standing = decisions.standing(store).get(self.pair)
        pair = _headwords(store, self.pair)  # The page shows the next dispute by now.
        if standing and standing.ruling and not standing.disputed:
            return f"{standing.ruling.author} has meanwhile settled {pair} as {standing.verdict}."
        return f"The decisions on {pair} have changed since your page was drawn."

    def apply(self, store: Store, author: str) -> Receipt:
        own = own_decision(decisions.standing(store), self.pair, author)
        own = replace(own, note=self.note or own.note, borrower=self.borrower)
        batch = decisions.record_batch(store, [replace(own.revised(self.verdict), settles=True)])
        message = f"Settled as {self.verdict}: {_headwords(store, self.pair)}."
        return Receipt(message, UndoDecisions(batch))


@dataclass(frozen=True)
class ImportDecisions(Action):
    """`unnamed` signs the rows that name no author."""

    file: File
    unnamed: str = ""

    @property
    def target(self) -> Hashable:
        return "labels"

    def revision(self, store: Store) -> Hashable:
        """An import never overwrites what is newer, so no page is too old for one."""
        return None

    def apply(self, store: Store, author: str) -> Receipt:
        done = import_labels(store, self.file, author=self.unnamed)
        if not done.added:
            return Receipt(f"{done} Nothing was changed.", changed=False, problems=done.problems)
        return Receipt(str(done), UndoDecisions(done.batch), problems=done.problems)


@dataclass(frozen=True)
class UndoDecisions(Action):
    """Take back a batch. Whatever has been decided since stays."""

    batch: str

    @property
    def target(self) -> Hashable:
        return "batch", self.batch

    def revision(self, store: Store) -> Hashable:
        return None

    def apply(self, store: Store, author: str) -> Receipt:
        if undone := decisions.undo_batch(store, self.batch):
            return Receipt(f"Took back {counted(undone, 'decision', 'decisions')}.")
        return Receipt("This has been undone already. Nothing was changed.", changed=False)


def _headwords(store: Store, pair: Pair) -> str:
    found = words.words_by_id(store, pair, glosses=False)
    return " and ".join(found[word].headword for word in pair)
