"""The team's work at one moment. What follows from it is worked out once and shared."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.cognates.correspondences import Correspondences
from core.cognates.verdicts import Pair, Verdict
from core.etymology.sets import CognateSet, cognate_sets, updated_sets
from core.lexicon.entries import Word
from core.review.agreement import Agreement, agreements
from core.review.decisions import Decision, Standing
from db.cache import Latest, cached
from db.lexicon import words
from db.review.decision_cache import Ledger, ledger
from db.store import Store


class _EarlierSets(NamedTuple):
    sets: list[CognateSet]
    decisions: int


@dataclass(frozen=True, eq=False)
class Snapshot:
    """`words` has every word that a decision names, without its glosses."""

    ledger: Ledger
    words: dict[int, Word]
    words_revision: str
    _earlier: _EarlierSets | None = None
    _correspondences: dict[tuple[str, str], Correspondences] = field(default_factory=dict)

    @property
    def standings(self) -> dict[Pair, Standing]:
        return self.ledger.standings

    @cached_property
    def in_force(self) -> list[Decision]:
        """Each author's current decision on each pair, in the order they were made."""
        uids = {d.uid for standing in self.standings.values() for d in standing.decisions}
        return [decision for decision in self.ledger.log if decision.uid in uids]

    @cached_property
    def disputes(self) -> list[Pair]:
        return [pair for pair, standing in self.standings.items() if standing.verdict is None]

    @cached_property
    def agreements(self) -> list[Agreement]:
        return agreements(self.ledger.logs.values())

    @cached_property
    def sets(self) -> list[CognateSet]:
        if self._earlier is None:
            return cognate_sets(self.standings, self.words)
        since = self.ledger.log[self._earlier.decisions :]
        changed = (word for decision in since for word in decision.pair)
        return updated_sets(self._earlier.sets, changed, self.standings, self.words)

    def followed_by(self, later: Ledger, new_words: dict[int, Word]) -> "Snapshot":
        """After more decisions. It will work out only the sets that they touch."""
        has_sets = "sets" in vars(self)
        earlier = _EarlierSets(self.sets, len(self.ledger.log)) if has_sets else self._earlier
        return Snapshot(later, self.words | new_words, self.words_revision, earlier)

    @property
    def busiest_pair(self) -> tuple[str, str]:
        """The two languages with the most decided pairs between them."""
        between = self.ledger.by_languages
        return max(between, key=lambda languages: len(between[languages]), default=("", ""))

    def busiest_first(self, codes: Iterable[str]) -> list[str]:
        busiest = self.busiest_pair
        return sorted(codes, key=lambda code: code not in busiest)

    def correspondences(self, language_a: str, language_b: str) -> Correspondences:
        """From the cognates alone: a loan follows other rules."""
        languages = language_a, language_b
        if languages not in self._correspondences:
            between = self.ledger.by_languages.get((min(languages), max(languages)), {})
            cognates = (p for p, standing in between.items() if standing.verdict is Verdict.COGNATE)
            pairs = ((self.words[a], self.words[b]) for a, b in cognates)
            in_order = [(a, b) if a.language == language_a else (b, a) for a, b in pairs]
            self._correspondences[languages] = Correspondences(in_order)
        return self._correspondences[languages]


@cached()
def _latest(_store: Store) -> Latest[Snapshot | None]:
    return Latest(None)


def snapshot(store: Store) -> Snapshot:
    """The same object for as long as no decision and no word changes."""
    latest = _latest(store)
    with latest.lock:
        current, revision, known = ledger(store), words.revision(store), latest.value
        if not known or known.words_revision != revision or not current.extends(known.ledger):
            known = Snapshot(Ledger(), {}, revision)
        if known.ledger is not current:
            since = current.log[len(known.ledger.log) :]
            new = {word for d in since for word in (d.a, d.b) if word not in known.words}
            known = known.followed_by(current, words.words_by_id(store, new, glosses=False))
        latest.value = known
        return known


def words_matching(store: Store, work: Snapshot, text: str) -> dict[int, int]:
    """The words whose headword or gloss has the text, each with its rank in its language."""
    languages = {language for pair in work.ledger.by_languages for language in pair}
    found = (words.search(store, language, text) for language in languages)
    return {word: rank for ids in found for rank, word in enumerate(ids)}
