"""Dictionaries that were removed or replaced, kept whole so that they can be brought back."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select

from core.errors import KinwordError
from core.lexicon.entries import gc_paused
from core.lexicon.holdings import Dictionary, Part, Record
from db.base import now
from db.lexicon import dictionaries
from db.lexicon.dictionaries import Listing
from db.lexicon.rows import PartRow, SetAsideRow
from db.store import Store

FileColumns = dict[str, Any]
"""What is stored of a file beside its `Part`: its problems, its options and the file itself."""

_QUICKEST_COMPRESSION = 1


@dataclass(frozen=True, slots=True)
class SetAsideDictionary:
    """`replaced` says that another edition took its place. Otherwise it was removed."""

    id: int
    name: str
    replaced: bool
    time: datetime
    entries_by_language: dict[str, int]


@dataclass(frozen=True, slots=True)
class DictionaryContent:
    """Its parts and records have the ids that they had, which others may since have taken."""

    dictionary: Dictionary
    parts: list[tuple[Part, FileColumns]]
    records: list[Record]


def listed(store: Store) -> list[SetAsideDictionary]:
    """Newest first."""
    query = select(*(getattr(SetAsideRow, column.name) for column in fields(SetAsideDictionary)))
    with store.reading() as session:
        rows = session.execute(query.order_by(SetAsideRow.id.desc()))
        return [SetAsideDictionary(*row) for row in rows]


@gc_paused()
def packed(store: Store, listing: Listing, *, replaced: bool) -> SetAsideRow:
    """The row that keeps a loaded dictionary as it is now."""
    dictionary = listing.dictionary
    query = select(PartRow.problems, PartRow.options, PartRow.original).order_by(PartRow.id)
    with store.reading() as session:
        files = session.execute(query.filter_by(dictionary_id=dictionary.id)).all()
    content = {
        "dictionary": asdict(dictionary) | {"imported_at": dictionary.imported_at.isoformat()},
        "parts": [
            (asdict(part), problems, options, b64encode(original or b"").decode())
            for part, (problems, options, original) in zip(listing.parts, files, strict=True)
        ],
        "entries": dictionaries.record_rows(store, part_ids=[part.id for part in listing.parts]),
    }
    return SetAsideRow(
        name=dictionary.name,
        replaced=replaced,
        time=now(),
        entries_by_language=dict(listing.entries_by_language),
        content=zlib.compress(json.dumps(content).encode(), _QUICKEST_COMPRESSION),
    )


@gc_paused()
def content(store: Store, id_: int) -> DictionaryContent:
    with store.reading() as session:
        data = session.scalar(select(SetAsideRow.content).filter_by(id=id_))
    if data is None:
        raise KinwordError("That dictionary is no longer set aside. Reload the page.")
    stored = json.loads(zlib.decompress(data))
    imported_at = datetime.fromisoformat(stored["dictionary"].pop("imported_at"))
    parts = [
        (Part(**part), {"problems": problems, "options": options, "original": b64decode(file)})
        for part, problems, options, file in stored["parts"]
    ]
    dictionary = Dictionary(**stored["dictionary"], imported_at=imported_at)
    return DictionaryContent(dictionary, parts, dictionaries.as_records(stored["entries"]))


def discard(store: Store, id_: int) -> None:
    with store.writing() as session:
        session.execute(delete(SetAsideRow).filter_by(id=id_))
