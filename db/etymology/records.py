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
from db.lexicon.words import among, fetch, words_by_id
from db.store import Store


def revision(session: Session) -> int:
    return session.scalar(select(func.max(EtymonRow.revision))) or 0


def records_since(
    store: Store, since: int, survivors: Mapping[int, int]
) -> tuple[int, list[EtymonRecord]]:
    """The table's revision and the records changed after `since`, with merged words replaced."""
    version = EtymonVersionRow
    query = (
        select(EtymonRow.number, EtymonRow.words, version.id, version.author, version.content)
        .outerjoin(version, version.id == _version_that_holds(EtymonRow.number))
        .where(EtymonRow.revision > since)
    )
    with store.reading() as session:
        newest, rows = revision(session), session.connection().execute(query).all()
    ids = {member["word"] for *_, content in rows if content for member in content["members"]}
    words = words_by_id(store, ids) if ids else {}
    records = []
    for number, remembered, version_id, author, content in rows:
        record = EtymonRecord(number, frozenset(survivors.get(word, word) for word in remembered))
        if content:
            etymon = _after_merges(_decoded(content, words), survivors)
            replaces, seen = (tuple(content.get(name, ())) for name in ("replaces", "seen"))
            record = EtymonRecord(number, record.words, etymon, replaces, seen, version_id, author)
        records.append(record)
    return newest, records


def aligned_versions(store: Store) -> tuple[int, ...]:
    """The versions that hold and have a hand alignment."""
    version = EtymonVersionRow
    query = select(version.id).filter_by(is_aligned=True)
    query = query.where(version.id == _version_that_holds(version.number)).order_by(version.id)
    return tuple(id_ for (id_,) in fetch(store, query))


@cached(revision=aligned_versions)
def hand_alignments(store: Store) -> dict[int, Mapping[int, tuple[str, ...]]]:
    """The latest that each word has a row in. This spares the review cards reading all etymons."""
    chosen = among(EtymonVersionRow.id, aligned_versions(store))
    query = select(EtymonVersionRow.content["alignment"]).where(chosen)
    with store.reading() as session:
        stored = session.scalars(query.order_by(EtymonVersionRow.id)).all()
    found = msgspec.convert(stored, list[dict[int, tuple[str, ...]]], str_keys=True)
    return {word: alignment for alignment in found for word in alignment}


def write_words(session: Session, records: Sequence[EtymonRecord]) -> None:
    """Store each number's words. A record without a number gets the next one."""
    changed = revision(session) + 1
    rows = [
        {"number": record.number or None, "words": sorted(record.words), "revision": changed}
        for record in records
    ]
    statement = insert(EtymonRow)
    again = {"words": statement.excluded.words, "revision": changed}
    session.connection().execute(statement.on_conflict_do_update(set_=again), rows)


def write_versions(session: Session, records: Sequence[EtymonRecord], save: str) -> None:
    write_words(session, records)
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
