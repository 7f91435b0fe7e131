"""Reading and writing what is stored under each etymon's number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import ScalarSelect, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session, aliased

from core.etymology.etymon import Etymon, Member
from core.etymology.numbering import EtymonRecord
from db.cache import cached
from db.etymology.rows import EtymonRow, EtymonVersionRow
from db.lexicon.words import words_by_id
from db.queries import among, fetch
from db.store import Store


def revision(session: Session) -> int:
    return session.scalar(select(func.max(EtymonRow.revision))) or 0


def records_since(
    store: Store, since: int, survivors: Mapping[int, int]
) -> tuple[int, list[EtymonRecord]]:
    """The table's revision and the records changed after `since`, with merged words replaced."""
    row, version = EtymonRow, EtymonVersionRow
    query = (
        select(row.number, row.words, row.is_hidden, version.id, version.author, version.content)
        .outerjoin(version, version.id == _version_that_holds(row.number))
        .where(row.revision > since)
    )
    with store.reading() as session:
        newest, rows = revision(session), session.connection().execute(query).all()
    ids = {member["word"] for *_, content in rows if content for member in content["members"]}
    words = words_by_id(store, ids) if ids else {}
    records = []
    for number, remembered, is_hidden, version_id, author, content in rows:
        own = frozenset(survivors.get(word, word) for word in remembered)
        record = EtymonRecord(number, own, is_hidden=is_hidden)
        if content:
            etymon = _after_merges(_decoded(content, words), survivors)
            replaces, seen = (tuple(content.get(name, ())) for name in ("replaces", "seen"))
            record = EtymonRecord(
                number, own, etymon, replaces, seen, version_id, author, is_hidden
            )
        records.append(record)
    return newest, records


@cached(revision=Store.version)
def aligned_versions(store: Store) -> tuple[int, ...]:
    """The ids of the etymons' current versions that have a hand alignment."""
    version = EtymonVersionRow
    query = select(version.id).filter_by(is_aligned=True)
    query = query.where(version.id == _version_that_holds(version.number)).order_by(version.id)
    return tuple(id_ for (id_,) in fetch(store, query))


@cached(revision=aligned_versions)
def hand_alignments(store: Store) -> dict[int, Mapping[int, tuple[str, ...]]]:
    """For each word, the latest hand alignment that has a row for it. It reads no other etymon."""
    chosen = among(EtymonVersionRow.id, aligned_versions(store))
    query = select(EtymonVersionRow.content["alignment"]).where(chosen)
    with store.reading() as session:
        stored = session.scalars(query.order_by(EtymonVersionRow.id)).all()
    found = msgspec.convert(stored, list[dict[int, tuple[str, ...]]], str_keys=True)
    return {word: alignment for alignment in found for word in alignment}


def write_numbers(session: Session, records: Sequence[EtymonRecord]) -> None:
    """A hidden number keeps its stored words, since a merge of two words may be undone."""
    changed = revision(session) + 1
    rows = [
        {"number": r.number, "words": sorted(r.words), "is_hidden": r.is_hidden} for r in records
    ]
    statement = insert(EtymonRow).values(revision=changed)
    new = statement.excluded
    words = func.iif(new.is_hidden, EtymonRow.words, new.words)
    again = {"words": words, "is_hidden": new.is_hidden, "revision": changed}
    session.connection().execute(statement.on_conflict_do_update(set_=again), rows)


def write_versions(session: Session, records: Sequence[EtymonRecord], save: str) -> None:
    write_numbers(session, records)
    rows = [
        {"number": r.number, "save": save, "author": r.author, "content": _encoded(r)}
        | {"is_aligned": bool(r.content.alignment)}
        for r in records
    ]
    session.connection().execute(insert(EtymonVersionRow), rows)


def _version_that_holds(number: Any) -> ScalarSelect[int]:
    version = aliased(EtymonVersionRow)
    query = select(func.max(version.id)).where(version.number == number, ~version.is_undone)
    return query.scalar_subquery()


def _encoded(record: EtymonRecord) -> dict[str, Any]:
    content = msgspec.to_builtins(replace(record.content, members=()), str_keys=True)
    members = [msgspec.to_builtins(m) | {"word": m.word.id} for m in record.content.members]
    return {**content, "members": members, "replaces": record.replaces, "seen": record.seen}


def _decoded(content: dict[str, Any], words: Mapping[int, object]) -> Etymon:
    members = [member | {"word": words[member["word"]]} for member in content["members"]]
    return msgspec.convert(content | {"members": members}, Etymon, str_keys=True)


def _after_merges(etymon: Etymon, survivors: Mapping[int, int]) -> Etymon:
    def survivor(word: int | None) -> int | None:
        return word and survivors.get(word, word)

    def moved(member: Member) -> Member:
        return replace(member, base=survivor(member.base)) if member.base in survivors else member

    return replace(
        etymon,
        members=tuple(map(moved, etymon.members)),
        donors=tuple(replace(d, borrower=survivor(d.borrower)) for d in etymon.donors),
        alignment={survivors.get(word, word): row for word, row in etymon.alignment.items()},
    )
