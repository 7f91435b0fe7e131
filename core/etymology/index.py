"""All etymons, by number and by word. A change recomputes only those that it can reach."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import TypeVar

from core.cognates.verdicts import Pair
from core.etymology.assembly import Standings, assemble_etymon
from core.etymology.etymon import Etymon
from core.etymology.numbering import EtymonRecord, Logs, WordGroup, word_groups
from core.lexicon.entries import Word, gc_paused
from core.review.decisions import Decision, Standing, standing_of

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class EtymonIndex:
    """Threads share it, so nobody may change it. Iterating gives the etymons in order of number.

    `by_number` also has the numbers that were merged into others. `unstored` has what the last
    update found for the store to remember: changed records, and the numbers for new etymons.
    Until then those are only in `with_new_numbers`.
    """

    standings: Standings = field(default_factory=dict)
    logs: Logs = field(default_factory=dict)
    words: Mapping[int, Word] = field(default_factory=dict)
    records: Mapping[int, EtymonRecord] = field(default_factory=dict)
    by_number: Mapping[int, Etymon] = field(default_factory=dict)
    unstored: Sequence[EtymonRecord] = ()
    _by_word: Mapping[int, tuple[Etymon, ...]] = field(default_factory=dict)
    _pairs_of: Mapping[int, frozenset[Pair]] = field(default_factory=dict)
    _numbers_of: Mapping[int, frozenset[int]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Etymon]:
        return iter(self._in_order)

    def __len__(self) -> int:
        return len(self._in_order)

    @cached_property
    def with_new_numbers(self) -> "EtymonIndex":
        """As it will be once `unstored` is stored."""
        return self.updated((), self.unstored) if self.unstored else self

    @cached_property
    def waiting(self) -> list[int]:
        """The numbers, newest first, that have notes although their words have parted."""
        parted = (self.records[number] for number in self.records.keys() - self.by_number.keys())
        noted = (r.number for r in parted if replace(r.content, members=()) != Etymon(()))
        return sorted(noted, reverse=True)

    def holding(self, word: int) -> tuple[Etymon, ...]:
        """The etymons that have the word in any role. Only a compound is a sure reflex in two."""
        return self._by_word.get(word, ())

    def with_reflexes(self, words: Collection[int]) -> Etymon | None:
        """The oldest of the etymons that have most of these words as sure reflexes."""
        near = (etymon for word in words for etymon in self.holding(word))
        shared = [(sum(word.id in words for word in e.reflexes), e) for e in near]
        most, best = max(shared, key=lambda x: (x[0], -x[1].number), default=(0, None))
        return best if most else None

    def decided(self, words: Iterable[int]) -> dict[Pair, Standing]:
        """The pairs with a verdict that have any of the words."""
        pairs = sorted({pair for word in words for pair in self._pairs_of.get(word, ())})
        return {pair: standing for pair in pairs if (standing := self.standings.get(pair))}

    def decided_within(self, etymon: Etymon) -> dict[Pair, Standing]:
        ids = etymon.ids
        return {pair: s for pair, s in self.decided(ids).items() if ids.issuperset(pair)}

    def compounds_in(self, etymon: Etymon) -> list[Word]:
        """Its reflexes that are reflexes in another etymon too."""
        shared = (word for word in etymon.reflexes if len(self.holding(word.id)) > 1)
        return [w for w in shared if sum(w in e.reflexes for e in self.holding(w.id)) > 1]

    @gc_paused()
    def updated(self, pairs: Collection[Pair], records: Collection[EtymonRecord]) -> "EtymonIndex":
        """A new index, after these pairs' standings have changed and these records were stored."""
        of_pairs = [(word, pair) for pair in pairs for word in pair]
        of_records = [(w, r.number) for r in records for w in r.words | r.content.ids]
        known = replace(
            self,
            records={**self.records, **{record.number: record for record in records}},
            _pairs_of=_with_links(self._pairs_of, of_pairs),
            _numbers_of=_with_links(self._numbers_of, of_records),
        )
        moved = (self.by_number[r.number] for r in records if r.number in self.by_number)
        touched = {word for word, _ in (*of_pairs, *of_records)}.union(*(e.ids for e in moved))
        is_first = not (self._pairs_of or self.records)  # Then no other word is linked to any.
        return known._recomputed(touched if is_first else known._reach(touched))

    def supposing(self, decisions: Iterable[Decision]) -> "EtymonIndex":
        """A new index, as it would be if the decisions were stored."""
        logs: dict[Pair, list[Decision]] = {}
        for decision in decisions:
            logs.setdefault(decision.pair, [*self.logs.get(decision.pair, ())]).append(decision)
        if not logs:
            return self
        standings = dict(self.standings)
        for pair, log in logs.items():
            standings.pop(pair, None)
            if standing := standing_of(log):
                standings[pair] = standing
        all_logs: Logs = ChainMap(logs, self.logs)  # type: ignore[arg-type]
        return replace(self, standings=standings, logs=all_logs).updated(logs, ())

    @cached_property
    def _in_order(self) -> list[Etymon]:
        return [e for number, e in sorted(self.by_number.items()) if e.number == number]

    def _reach(self, touched: set[int]) -> set[int]:
        """All words that related pairs or records join to these."""
        reached, numbers = set(touched), set[int]()
        while touched:
            decided = self.decided(touched).items()
            related = (pair for pair, s in decided if s.verdict and s.verdict.related)
            new_numbers = self._numbers(touched) - numbers
            records = [self.records[number] for number in new_numbers]
            touched = set().union(*related, *(r.words | r.content.ids for r in records)) - reached
            reached |= touched
            numbers |= new_numbers
        return reached

    def _numbers(self, words: Iterable[int]) -> set[int]:
        return {number for word in words for number in self._numbers_of.get(word, ())}

    def _recomputed(self, words: set[int]) -> "EtymonIndex":
        numbers, standings = sorted(self._numbers(words)), self.decided(words)
        records = [self.records[number] for number in numbers]
        groups = word_groups(standings, records, self.words, self.logs)
        by_word, by_number = {**self._by_word, **dict.fromkeys(words, ())}, dict(self.by_number)
        for number in numbers:
            by_number.pop(number, None)
        for group in groups:
            etymon = assemble_etymon(group, standings, self.words)
            by_number |= {record.number: etymon for record in group.records}
            by_word |= {word: (*by_word[word], etymon) for word in etymon.ids}
        unstored = [*_changed_records(records, groups), *self._new_records(groups)]
        return replace(self, by_number=by_number, _by_word=by_word, unstored=unstored)

    def _new_records(self, groups: Iterable[WordGroup]) -> Iterator[EtymonRecord]:
        new = sorted((g for g in groups if not g.records), key=lambda g: g.started_at(self.logs))
        return map(EtymonRecord, count(max(self.records, default=0) + 1), (g.words for g in new))


def _changed_records(
    records: Iterable[EtymonRecord], groups: Iterable[WordGroup]
) -> Iterator[EtymonRecord]:
    """The records whose words or visibility must be stored anew.

    A merged number keeps the words that it had, so that it can part again.
    """
    shown = {group.records[0].number: group for group in groups if group.records}
    for record in records:
        group = shown.get(record.number)
        words = group.words if group and len(group.records) == 1 else record.words
        if (words, group is None) != (record.words, record.is_hidden):
            yield replace(record, words=words, is_hidden=group is None)


def _with_links(
    known: Mapping[int, frozenset[T]], links: Iterable[tuple[int, T]]
) -> dict[int, frozenset[T]]:
    added: dict[int, list[T]] = defaultdict(list)
    for word, link in links:
        added[word].append(link)
    return {**known, **{w: known.get(w, frozenset()).union(new) for w, new in added.items()}}
