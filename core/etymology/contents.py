"""Putting an etymon's contents in order, and combining those of two."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from core.etymology.etymon import Direction, Etymon, Member, Role

T = TypeVar("T")
_ROLES = {role: place for place, role in enumerate((Role.REFLEX, Role.LOAN, Role.DERIVATIVE))}


def combine(first: Etymon, second: Etymon) -> Etymon:
    """The first with all that the second adds. The second decides a shared word's role."""
    members = {member.word.id: member for member in first.members}
    for member in second.members:
        members[member.word.id] = _with_earlier_details(member, members.get(member.word.id, member))
    notes = (first.note,) if second.note in first.note else (first.note, second.note)
    return replace(
        first,
        members=tuple(members.values()),
        proto_forms=_distinct(first.proto_forms, second.proto_forms),
        donors=_distinct(first.donors, second.donors),
        citations=_distinct(first.citations, second.citations),
        note="\n\n".join(filter(None, notes)),
        alignment=max(second.alignment, first.alignment, key=len),
    )


def normalise(etymon: Etymon) -> Etymon:
    """With members in order, a base for each loan, and nothing that refers to a missing word."""
    ordered = replace(etymon, members=tuple(sorted(etymon.members, key=_member_order)))
    bases = {m.word.id for m in ordered.members if m.role is not Role.DERIVATIVE}
    kept = (m for m in ordered.members if m.role is not Role.DERIVATIVE or m.base in bases)
    members = tuple(_with_base(member, ordered) for member in kept)
    borrowers = {None, *(member.word.id for member in members)}
    return replace(
        etymon,
        members=members,
        donors=tuple(donor for donor in etymon.donors if donor.borrower in borrowers),
        alignment=_fitting_rows(etymon),
    )


def _with_earlier_details(member: Member, earlier: Member) -> Member:
    """The member, with its blank base, direction and stratum filled from its earlier self."""
    if member.role is not earlier.role or member.base not in (None, earlier.base):
        return member
    direction, stratum = member.direction or earlier.direction, member.stratum or earlier.stratum
    return replace(member, base=earlier.base, direction=direction, stratum=stratum)


def _member_order(member: Member) -> tuple[object, ...]:
    word = member.word
    return _ROLES[member.role], word.language, word.transcribed, word.spelling, word.id


def _with_base(member: Member, etymon: Etymon) -> Member:
    """The member with a `base` that suits its role. A loan's is always one of the reflexes."""
    if member.role is not Role.LOAN:
        base = member.base if member.role is Role.DERIVATIVE else None
        is_tidy = member.base == base and not member.direction
        return member if is_tidy else replace(member, base=base, direction=Direction.UNKNOWN)
    language = member.word.language
    best = min(etymon.reflexes, key=lambda r: (r.id != member.base, r.language == language))
    return replace(member, base=best.id)


def _fitting_rows(etymon: Etymon) -> Mapping[int, tuple[str, ...]]:
    """The hand alignment, less empty columns and the rows that no longer spell a reflex."""
    if not etymon.alignment:
        return {}
    spellings = {member.word.id: member.word.spelling for member in etymon.in_role(Role.REFLEX)}
    rows = {id_: row for id_, row in etymon.alignment.items() if "".join(row) == spellings.get(id_)}
    columns = [column for column in zip(*rows.values(), strict=True) if any(column)]
    return dict(zip(rows, zip(*columns, strict=True), strict=True)) if len(rows) > 1 else {}


def _distinct(first: Iterable[T], second: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*first, *second)))
