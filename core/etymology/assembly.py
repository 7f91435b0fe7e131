"""Making an etymon from its decisions and from what was saved. Decisions prevail."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.etymology.contents import combine, normalise
from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.numbering import WordGroup
from core.lexicon.entries import Word
from core.review.decisions import Decision, Standing

Standings = Mapping[Pair, Standing]


def assemble_etymon(group: WordGroup, standings: Standings, words: Mapping[int, Word]) -> Etymon:
    """The group's etymon: members from the decisions, the rest from its saved records.

    A group that has no record yet gets the number 0.
    """
    records = group.records
    replaced = {version for record in records for version in record.replaces}
    contents = [record.content for record in records if record.version not in replaced]
    saved = reduce(combine, contents) if contents else Etymon(())
    seen = {text for record in records for text in record.seen}
    decisions = (d for pair in (*group.pairs, *group.loans) for d in standings[pair].upheld)
    saved = _with_details(saved, decisions, seen)
    members = _members(group, {m.word.id: m for m in saved.members}, standings, words)
    number, *merged = [record.number for record in records] or [0]
    merged.sort()
    conflicts = tuple(sorted(group.conflicts))
    return normalise(
        replace(saved, number=number, merged=tuple(merged), members=members, conflicts=conflicts)
    )


def details_of(decision: Decision) -> tuple[str, str, str]:
    """What a decision on a pair can say about the whole etymon."""
    return decision.proto_form, decision.citation, decision.donor


def _with_details(saved: Etymon, decisions: Iterable[Decision], seen: set[str]) -> Etymon:
    """Add the proto-forms, donors and citations of decisions, unless an editor has `seen` them."""
    details = [texts for texts in map(details_of, decisions) if any(texts)]
    if not details:
        return saved
    known = {"", *seen, *(proto.form for proto in saved.proto_forms)}
    forms, citations, donors = (sorted(set(texts) - known) for texts in zip(*details, strict=True))
    added = Etymon(
        (),
        proto_forms=tuple(map(ProtoForm, forms)),
        donors=tuple(map(DonorForm, donors)),
        citations=tuple(map(Citation, citations)),
    )
    return combine(saved, added)


def _members(
    group: WordGroup, saved: Mapping[int, Member], standings: Standings, words: Mapping[int, Word]
) -> tuple[Member, ...]:
    members = {word: Member(words[word]) for word in group.reflexes}
    for loan in _loans(group, standings, words):
        word = loan.word.id
        if word not in members or (word in saved and saved[word].base == loan.base):
            members[word] = loan
    for word, member in saved.items():
        if word in members:
            members[word] = replace(members[word], stratum=member.stratum)
        elif _is_upheld(member, group, standings):
            members[word] = member
    return tuple(members.values())


def _loans(group: WordGroup, standings: Standings, words: Mapping[int, Word]) -> Iterator[Member]:
    for pair in sorted(group.loans):
        base, word = pair if pair[0] in group.reflexes else pair[::-1]
        directions = {None: Direction.UNKNOWN, word: Direction.BORROWER, base: Direction.LENDER}
        yield Member(words[word], Role.LOAN, base, directions[standings[pair].borrower])


def _is_upheld(member: Member, group: WordGroup, standings: Standings) -> bool:
    """Whether a saved member that no confirmed pair holds is still in the etymon.

    That is so for a derivative or a doubtful word, until a decision rejects or disputes it.
    """
    is_derivative = member.role is Role.DERIVATIVE
    others = {member.base or 0} if is_derivative else group.reflexes
    decided = (standings.get(pair_of(member.word.id, other)) for other in others)
    is_rejected = any(s and s.verdict in (None, Verdict.UNRELATED) for s in decided)
    return (is_derivative or member.doubtful) and not is_rejected
