"""Planning a save: the decisions and records to store, checked against what they would give."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from core.cognates.verdicts import Pair
from core.errors import KinwordError
from core.etymology.assembly import details_of
from core.etymology.contents import combine, normalise
from core.etymology.editing import claim_of, contradiction, implied_decisions, refuse_contradiction
from core.etymology.etymon import Etymon, Member, Role
from core.etymology.index import EtymonIndex
from core.etymology.numbering import EtymonRecord
from core.review.decisions import Decision

_NEW = Etymon(())
_LARGEST_NUMBER = 10**9
_UNSTORED_VERSION = -1


@dataclass(frozen=True, slots=True)
class EtymonChange:
    """An etymon before and after. A new one was empty before."""

    old: Etymon
    new: Etymon

    @property
    def changed_members(self) -> list[Member]:
        """Those that are new or have another role."""
        before = {member.word.id: claim_of(member) for member in self.old.members}
        return [m for m in self.new.members if before.get(m.word.id) != claim_of(m)]


def extensions(index: EtymonIndex, etymons: Iterable[Etymon]) -> list[EtymonChange]:
    """The changes that add each etymon to a stored one, or create it.

    The stored one has its number and one of its words, or else most of its reflexes.
    """
    changes: dict[int, EtymonChange] = {}
    for etymon in etymons:
        old = index.by_number.get(etymon.number)
        if old is None or old.ids.isdisjoint(etymon.ids):
            old = index.with_reflexes({word.id for word in etymon.reflexes})
        key = id(old or etymon)
        so_far = changes[key].new if key in changes else old or _NEW
        named = so_far if so_far.number else etymon
        new = replace(combine(so_far, etymon), number=named.number, merged=named.merged)
        changes[key] = EtymonChange(old or _NEW, _validated(new))
    for change in changes.values():
        for member in change.changed_members:  # Unlike an edit, it revises no decision.
            refuse_contradiction(member, change.new.reflexes, index.standings)
    return list(changes.values())


def replacement(index: EtymonIndex, etymon: Etymon) -> EtymonChange:
    """The change that puts the etymon in the place of the one with its number.

    One without members removes it, which is allowed only if no confirmed pair holds it together.
    """
    old = index.by_number.get(etymon.number)
    if old is None:
        raise KinwordError(f"Etymon {etymon.number} has no words now. Choose another.")
    is_held_by_pairs = sum(not m.doubtful and m.role != Role.DERIVATIVE for m in old.members) > 1
    if not etymon.members and not is_held_by_pairs:
        return EtymonChange(old, etymon)
    if old.ids.isdisjoint(etymon.ids):
        raise KinwordError("Keep at least one of the etymon's words, or make a new etymon.")
    return EtymonChange(old, _validated(etymon))


def plan_save(
    index: EtymonIndex, changes: Sequence[EtymonChange], author: str
) -> tuple[list[Decision], list[EtymonRecord]]:
    """What to store so that each etymon reads as it was given. Raises if it cannot."""
    decisions: dict[Pair, Decision] = {}
    changed = [change for change in changes if change.new != change.old or not change.old.number]
    for change in changed:
        decisions |= implied_decisions(change.old, change.new, index.standings, author)
    decided = index.supposing(decisions.values())
    numbered = zip(changed, _numbers(decided, changed), strict=True)
    records = [_record(index, change, number, author) for change, number in numbered]
    outcome = decided.updated((), records)
    for change, record in zip(changed, records, strict=True):
        _verify(change, outcome.by_number.get(record.number, _NEW), index, outcome)
    return list(decisions.values()), [*records, *_former_numbers(outcome, changed, records)]


def _validated(etymon: Etymon) -> Etymon:
    if not etymon.reflexes:
        raise KinwordError("An etymon needs a reflex that is not in doubt. Keep or add one.")
    if len(etymon.ids) < len(etymon.members):
        raise KinwordError("A word is listed twice in the etymon. Take one of them out.")
    if len({len(row) for row in etymon.alignment.values()}) > 1:
        raise KinwordError("The rows of an alignment must have the same length. Add gaps.")
    tidy = normalise(etymon)
    for member in etymon.in_role(Role.DERIVATIVE):
        if member.word.id not in tidy.ids:
            raise KinwordError(f"Choose the reflex or loan that {member.word.headword} comes from.")
    return tidy


def _numbers(decided: EtymonIndex, changes: Sequence[EtymonChange]) -> Iterator[int]:
    """A number for each changed etymon.

    In order of preference: its own, one that its words had before, the unused one that it was
    imported with, or a new one.
    """
    wishes = {c.new.number for c in changes if 0 < c.new.number < _LARGEST_NUMBER}
    wishes -= decided.records.keys()
    unused, given = count(max([0, *decided.records, *wishes]) + 1), set()
    for change in changes:
        revived = decided.with_reflexes({word.id for word in change.new.reflexes}) or _NEW
        wish = change.new.number if change.new.number in wishes else 0
        free = (number for number in (revived.number, wish) if number and number not in given)
        given.add(number := change.old.number or next(free, 0) or next(unused))
        yield number


def _former_numbers(
    outcome: EtymonIndex, changes: Sequence[EtymonChange], records: Sequence[EtymonRecord]
) -> Iterable[EtymonRecord]:
    """Hidden records, so that an imported etymon's merged numbers lead to it here too."""
    return {
        number: EtymonRecord(number, record.words, author=record.author, is_hidden=True)
        for change, record in zip(changes, records, strict=True)
        for number in change.new.merged
        if number not in outcome.records and 0 < number < _LARGEST_NUMBER
    }.values()


def _record(index: EtymonIndex, change: EtymonChange, number: int, author: str) -> EtymonRecord:
    reflexes = frozenset(word.id for word in change.new.reflexes)
    own = reflexes - {word.id for word in index.compounds_in(change.old)}
    words = (index.records[number].words & reflexes) if change.old.number else own
    within = index.decided_within(change.old).values()
    seen = {text for s in within for d in s.decisions for text in details_of(d) if text}
    replaced = (index.records[merged].version for merged in change.old.merged)
    content = replace(change.new, number=0, merged=(), conflicts=())
    replaces, version = tuple(filter(None, replaced)), _UNSTORED_VERSION
    return EtymonRecord(
        number, words or reflexes, content, replaces, tuple(sorted(seen)), version, author
    )


def _verify(change: EtymonChange, found: Etymon, before: EtymonIndex, after: EtymonIndex) -> None:
    """Raise unless the `found` etymon has the members that were asked for, and no new conflict."""
    for a, b in found.conflicts:
        if not any((a, b) in etymon.conflicts for etymon in before.holding(a)):
            raise contradiction(after.words[a], after.words[b], after.standings[a, b])
    roles = {member.word.id: (member.role, member.doubtful) for member in found.members}
    lost = [m for m in change.new.members if roles.get(m.word.id) != (m.role, m.doubtful)]
    for member in (*change.changed_members, *lost):
        refuse_contradiction(member, [*change.new.reflexes, *found.reflexes], after.standings)
    if lost:
        raise KinwordError(
            f"Other decisions keep {lost[0].word.headword} from being a {lost[0].role} here. "
            "Nothing was changed. See its decisions on Explore."
        )
