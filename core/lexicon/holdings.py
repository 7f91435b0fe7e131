"""What the store holds of some languages: dictionaries, their files, records and lexemes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from core.lexicon.bulk import in_bulk
from core.lexicon.entries import Entry, Gloss, Word


@dataclass(frozen=True, slots=True)
class Dictionary:
    id: int
    name: str
    credit: str
    licence: str
    starter: bool
    imported_at: datetime


@dataclass(frozen=True, slots=True)
class Part:
    """One file of a dictionary. `judgements` says whether it names any cognates."""

    id: int
    dictionary_id: int
    name: str
    format: str
    digest: str
    entries_by_language: dict[str, int]
    judgements: bool


class Record(NamedTuple):
    """An entry with the file that it came from and its lexeme. `id` is 0 until it is stored."""

    entry: Entry
    part_id: int
    lexeme_id: int
    id: int = 0


class Lexeme(NamedTuple):
    """A word that is not in use has lost its entries, or been merged into another."""

    word: Word
    in_use: bool = False
    merged_into: int | None = None

    @property
    def root(self) -> int:
        return self.merged_into or self.word.id


@dataclass(slots=True)
class Holdings:
    """All dictionaries and parts, with the records and lexemes of `languages`. Edits change it."""

    languages: frozenset[str]
    dictionaries: dict[int, Dictionary]
    parts: dict[int, Part]
    records: list[Record] = field(default_factory=list)
    lexemes: dict[int, Lexeme] = field(default_factory=dict)
    last_lexeme_id: int = 0

    def copy(self) -> "Holdings":
        return replace(
            self,
            dictionaries=dict(self.dictionaries),
            parts=dict(self.parts),
            records=list(self.records),
            lexemes=dict(self.lexemes),
        )

    def new_lexeme(self, entry: Entry, spelling: str) -> int:
        self.last_lexeme_id += 1
        word = Word(
            self.last_lexeme_id,
            entry.language,
            entry.headword,
            spelling,
            entry.pos,
            entry.homonym,
            entry.glosses,
            entry.transcribed,
        )
        self.lexemes[word.id] = Lexeme(word)
        return word.id

    def drop_parts(self, part_ids: Iterable[int]) -> None:
        """Remove these files and their records, and any dictionary that is left with none."""
        dropped = set(part_ids)
        self.records = [record for record in self.records if record.part_id not in dropped]
        self.parts = {id_: part for id_, part in self.parts.items() if id_ not in dropped}
        kept = {part.dictionary_id for part in self.parts.values()}
        self.dictionaries = {id_: d for id_, d in self.dictionaries.items() if id_ in kept}

    def starter_parts(self) -> set[int]:
        return {id_ for id_, p in self.parts.items() if self.dictionaries[p.dictionary_id].starter}

    def real_languages(self) -> set[str]:
        """The languages that have a dictionary other than the starter list."""
        starter = self.starter_parts()
        real = (part for part in self.parts.values() if part.id not in starter)
        return {language for part in real for language in part.entries_by_language}

    @in_bulk()
    def sum_up(self) -> None:
        """Bring each lexeme in line with its records. One that has none keeps what it last said."""
        starter, real = self.starter_parts(), self.real_languages()
        order = {id_: (part.dictionary_id, id_) for id_, part in self.parts.items()}
        own: dict[int, list[Entry]] = defaultdict(list)
        merged: dict[int, list[Entry]] = defaultdict(list)
        for record in sorted(self.records, key=lambda record: order[record.part_id]):
            if record.part_id not in starter or record.entry.language not in real:
                own[record.lexeme_id].append(record.entry)
                if target := self.lexemes[record.lexeme_id].merged_into:
                    merged[target].append(record.entry)
        for id_, (word, _, target) in self.lexemes.items():
            entries = own.get(id_, []) + merged.get(id_, [])
            if entries:
                word = _summed(word, entries, named=id_ in own)
            self.lexemes[id_] = Lexeme(word, bool(entries) and not target, target)


def _summed(word: Word, entries: Sequence[Entry], *, named: bool) -> Word:
    return Word(
        word.id,
        word.language,
        entries[0].headword if named else word.headword,
        word.spelling,
        next((entry.pos for entry in entries if entry.pos), ""),
        next((entry.homonym for entry in entries if entry.homonym), 0),
        _joined_glosses(entries),
        word.transcribed,
    )


def _joined_glosses(entries: Sequence[Entry]) -> tuple[Gloss, ...]:
    """The senses of all the entries, numbered anew, less those that add no translation."""
    if len(entries) == 1 and len(entries[0].glosses) < 2:
        return entries[0].glosses
    senses: dict[tuple[int, int], list[tuple[str, str]]] = defaultdict(list)
    for number, entry in enumerate(entries):
        for gloss in entry.glosses:
            senses[number, gloss.sense].append((gloss.text, gloss.language))
    glosses: list[Gloss] = []
    seen: set[tuple[str, str]] = set()
    for sense in senses.values():
        if not seen.issuperset(sense):
            seen.update(sense)
            number = glosses[-1].sense + 1 if glosses else 0
            glosses += (Gloss(text, language, number) for text, language in sense)
    return tuple(glosses)
