"""Which words each stored number belongs to, as decisions join and part them.

Only decisions say who is a reflex or a loan, so they and the etymons cannot disagree. A number
remembers its words and goes where most of them are. Two numbers in one place are a merge, and
each is on its own again once the words part. Of them, the oldest that users have been seeing is
shown, so a number that comes back after its words had parted displaces none.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import combinations

from core.cognates.verdicts import Pair, Verdict
from core.etymology.etymon import Etymon
from core.etymology.sets import cognate_sets
from core.lexicon.entries import Word
from core.review.decisions import Decision, Standing

Logs = Mapping[Pair, Sequence[Decision]]


@dataclass(frozen=True, slots=True)
class EtymonRecord:
    """What is stored under a number. `words` are those that it last had to itself.

    `content` is the etymon as `author` last saved it, and `version` names that save, or is 0.
    The content stands in for the versions of merged numbers that it `replaces`, and for the
    proto-forms, citations and donors on decisions that its author had `seen`. A number
    `is_hidden` while it is merged into another or its words have parted.
    """

    number: int
    words: frozenset[int]
    content: Etymon = field(default=Etymon(()))
    replaces: tuple[int, ...] = ()
    seen: tuple[str, ...] = ()
    version: int = 0
    author: str = ""
    is_hidden: bool = False


@dataclass(eq=False, slots=True)
class WordGroup:
    """The words of one etymon by the decisions. `own` are the reflexes that no other one has.

    The first of its `records` has the number that is shown.
    """

    reflexes: frozenset[int]
    own: frozenset[int]
    pairs: Sequence[Pair] = ()
    loans: Sequence[Pair] = ()
    conflicts: Sequence[Pair] = ()
    records: list[EtymonRecord] = field(default_factory=list)
    stray_loans: frozenset[int] = frozenset()
    """For a lone word, those of its loans that are no etymon's reflexes."""

    @property
    def with_loans(self) -> frozenset[int]:
        return self.own.union(*self.loans)

    @property
    def words(self) -> frozenset[int]:
        """The words to store under its number.

        A lone word that nobody has saved is an etymon only for its loans, so those are stored too.
        """
        is_saved = any(record.version for record in self.records)
        return self.own if is_saved else self.own | self.stray_loans

    def started_at(self, logs: Logs) -> datetime:
        """The time of the first decision on any of its pairs."""
        times = (logs[pair][0].time for pair in self.pairs or self.loans)
        return min(times, default=datetime.min)


def word_groups(
    standings: Mapping[Pair, Standing],
    records: Iterable[EtymonRecord],
    words: Mapping[int, Word],
    logs: Logs,
) -> list[WordGroup]:
    """Cognate sets, words that were saved alone, and other words with a loan, with their records.

    A record whose words have all parted is in no group, and waits for them.
    """
    groups = [
        WordGroup(s.ids, s.ids - s.compounds or s.ids, s.pairs, s.loans, s.conflicts)
        for s in cognate_sets(standings, words)
    ]
    waiting = _assign_records(records, groups, lambda group: group.own, logs)
    taken = {word for group in groups for word in group.reflexes}
    lone = _lone_words(standings, waiting, taken)
    waiting = [record for record in waiting if not _assign_to_lone_word(record, lone)]
    groups += lone.values()
    _assign_records(waiting, groups, lambda group: group.with_loans, logs)
    for group in groups:
        group.records.sort(key=lambda record: (record.is_hidden, record.number))
    return groups


def _assign_records(
    records: Iterable[EtymonRecord],
    groups: Iterable[WordGroup],
    words_of: Callable[[WordGroup], frozenset[int]],
    logs: Logs,
) -> list[EtymonRecord]:
    """Give each record to the group with most of its words, or the oldest. Returns the rest."""
    groups_of: dict[int, list[WordGroup]] = defaultdict(list)
    for group in groups:
        for word in words_of(group):
            groups_of[word].append(group)
    waiting, by_one_word = [], []
    for record in records:
        shared = Counter(group for word in record.words for group in groups_of.get(word, ()))
        best = min(shared, key=partial(_preference_key, record, shared, logs), default=None)
        if best is None:
            waiting.append(record)
        elif shared[best] >= min(2, len(record.words)):
            best.records.append(record)
        else:
            by_one_word.append((record, best))
    for record, group in by_one_word:
        (group.records if _grew_from(group, record, logs) else waiting).append(record)
    return waiting


def _preference_key(
    record: EtymonRecord, shared: Counter[WordGroup], logs: Logs, group: WordGroup
) -> tuple[object, ...]:
    """Sorts first the group with most of the record's words, then an exact match, then by age."""
    if len(shared) == 1:
        return ()
    return -shared[group], group.words != record.words, group.started_at(logs)


def _grew_from(group: WordGroup, record: EtymonRecord, logs: Logs) -> bool:
    """Whether their shared word was in the group before the record's words parted.

    A word that has left for another etymon takes neither the number nor the notes along.
    """
    shared = record.words & group.with_loans
    if any(not shared.isdisjoint(other.words) for other in group.records):
        return False
    links = (pair for pair in (*group.pairs, *group.loans) if not shared.isdisjoint(pair))
    joined = min((logs[pair][0].time for pair in links), default=datetime.min)
    pairs = (pair for pair in combinations(sorted(record.words), 2) if pair in logs)
    return any(joined < logs[pair][-1].time for pair in pairs)


def _lone_words(
    standings: Mapping[Pair, Standing], records: Iterable[EtymonRecord], taken: set[int]
) -> dict[int, WordGroup]:
    """A group for each word in no cognate set that was saved alone or is one end of a loan."""
    loans = {pair: s.borrower for pair, s in standings.items() if s.verdict is Verdict.LOAN}
    saved = {word for record in records if (word := _only_reflex(record))} - taken
    lone: dict[int, list[Pair]] = {word: [] for word in (*saved, *_lenders(loans, taken | saved))}
    for pair in loans:
        for word in lone.keys() & pair:
            lone[word].append(pair)
    reflexes = taken | lone.keys()
    return {word: _lone_group(word, own, reflexes) for word, own in lone.items()}


def _lone_group(word: int, loans: list[Pair], reflexes: set[int]) -> WordGroup:
    strays = frozenset(other for pair in loans for other in pair if other not in reflexes)
    return WordGroup(frozenset([word]), frozenset([word]), loans=loans, stray_loans=strays)


def _lenders(loans: Mapping[Pair, int | None], taken: set[int]) -> Iterator[int]:
    """A word of each loan that is in no etymon yet: its lender, or else the older one."""
    for a, b in sorted(loans, key=lambda pair: (not loans[pair], pair)):
        if taken.isdisjoint((a, b)):
            taken.add(lender := b if loans[a, b] == a else a)
            yield lender


def _assign_to_lone_word(record: EtymonRecord, lone: Mapping[int, WordGroup]) -> bool:
    if group := lone.get(_only_reflex(record)):
        group.records.append(record)
    return bool(group)


def _only_reflex(record: EtymonRecord) -> int:
    """The id of the record's reflex if it has just one, or else 0."""
    reflexes = record.content.reflexes
    return reflexes[0].id if len(reflexes) == 1 else 0
