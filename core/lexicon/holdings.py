"""An editable in-memory copy of the lexicon: dictionaries, their files, records and lexemes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from core.errors import KinwordError
from core.lexicon.entries import Entry, Gloss, Origin, Word, gc_paused


@dataclass(frozen=True, slots=True)
class Dictionary:
    id: int
    name: str
    credit: str
    licence: str
    starter: bool
    imported_at: datetime
    predicted: bool = False

    @property
    def origin(self) -> Origin:
        if self.starter:
            return Origin.STARTER
        return Origin.PREDICTED if self.predicted else Origin.DICTIONARY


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
    """A word and its status. One that is not in use has no entries left, or has been merged."""

    word: Word
    in_use: bool = False
    merged_into: int | None = None

    @property
    def root(self) -> int:
        return self.merged_into or self.word.id


@dataclass(slots=True)
class Holdings:
    """All dictionaries and parts, with some languages' records and lexemes. Edited in place."""

    dictionaries: dict[int, Dictionary]
    parts: dict[int, Part]
    records: list[Record] = field(default_factory=list)
    lexemes: dict[int, Lexeme] = field(default_factory=dict)
    last_lexeme_id: int = 0

    def copy(self) -> "Holdings":
        containers = self.dictionaries.copy(), self.parts.copy(), self.records.copy()
        return Holdings(*containers, self.lexemes.copy(), self.last_lexeme_id)

    def new_lexeme(self, entry: Entry, spelling: str) -> int:
        self.last_lexeme_id += 1
        details = entry.pos, entry.homonym, entry.glosses, entry.transcribed
        word = Word(self.last_lexeme_id, entry.language, entry.headword, spelling, *details)
        self.lexemes[word.id] = Lexeme(word)
        return word.id

    def drop_parts(self, part_ids: Iterable[int]) -> None:
        """Remove these files and their records, and any dictionary that is left with none."""
        dropped = set(part_ids)
        self.records = [record for record in self.records if record.part_id not in dropped]
        self.parts = {id_: part for id_, part in self.parts.items() if id_ not in dropped}
        kept = {part.dictionary_id for part in self.parts.values()}
        self.dictionaries = {id_: d for id_, d in self.dictionaries.items() if id_ in kept}

    def model_made_parts(self) -> dict[int, Origin]:
        """The files of the starter list and of accepted predictions."""
        owners = ((id_, self.dictionaries[part.dictionary_id]) for id_, part in self.parts.items())
        return {id_: owner.origin for id_, owner in owners if owner.origin}

    def real_languages(self) -> set[str]:
        """The languages that have a dictionary that no model wrote."""
        model_made = self.model_made_parts()
        real = (part for part in self.parts.values() if part.id not in model_made)
        return {language for part in real for language in part.entries_by_language}

    @gc_paused()
    def refresh_lexemes(self) -> None:
        """Recompute each lexeme from its records. One with none keeps its data, out of use.

        A word that a real dictionary has takes nothing from a model's entries.
        """
        origins, real = self.model_made_parts(), self.real_languages()
        order = {id_: (part.dictionary_id, id_) for id_, part in self.parts.items()}
        own: dict[int, list[Record]] = defaultdict(list)
        merged: dict[int, list[Record]] = defaultdict(list)
        for record in sorted(self.records, key=lambda record: order[record.part_id]):
            if (
                origins.get(record.part_id) is not Origin.STARTER
                or record.entry.language not in real
            ):
                own[record.lexeme_id].append(record)
                if target := self.lexemes[record.lexeme_id].merged_into:
                    merged[target].append(record)
        for id_, (word, _, target) in self.lexemes.items():
            records = own.get(id_, []) + merged.get(id_, [])
            if records:
                records = [r for r in records if r.part_id not in origins] or records
                origin = origins.get(records[0].part_id, Origin.DICTIONARY)
                word = _combined(word, [r.entry for r in records], origin, named=id_ in own)
            self.lexemes[id_] = Lexeme(word, bool(records) and not target, target)


def merge(holdings: Holdings, word_ids: Collection[int]) -> int:
    """Merge the words into the oldest that is in use, and return it.

    Entries and decisions keep the lexemes that they had, so that a split can undo the merge.
    """
    roots = {holdings.lexemes[id_].root for id_ in word_ids}
    if len(roots) < 2:
        raise KinwordError("Choose at least two different words to merge.")
    if len({holdings.lexemes[id_].word.language for id_ in roots}) > 1:
        raise KinwordError("Only words of one language can be merged. Link the others as cognates.")
    target = min(roots, key=lambda id_: (not holdings.lexemes[id_].in_use, id_))
    for id_, lexeme in holdings.lexemes.items():
        if lexeme.root in roots and id_ != target:
            holdings.lexemes[id_] = lexeme._replace(merged_into=target)
    return target


def split(holdings: Holdings, word_id: int, record_ids: Collection[int]) -> int:
    """Take some entries out of a word, and return the word that they now make.

    Decisions stay with the rest, except that a merged word takes its own back with it.
    """
    root = holdings.lexemes[word_id].root
    members = [r for r in holdings.records if holdings.lexemes[r.lexeme_id].root == root]
    leaving = [record for record in members if record.id in record_ids]
    if not 0 < len(leaving) < len(members):
        raise KinwordError("To split a word, choose some of its entries but not all.")
    staying = {record.lexeme_id for record in members if record.id not in record_ids}
    homes = {record.lexeme_id: record.lexeme_id for record in leaving}
    for record in leaving:
        if homes[record.lexeme_id] in staying:
            spelling = holdings.lexemes[record.lexeme_id].word.spelling
            homes[record.lexeme_id] = holdings.new_lexeme(record.entry, spelling)
    moved = {record.id: record._replace(lexeme_id=homes[record.lexeme_id]) for record in leaving}
    holdings.records = [moved.get(record.id, record) for record in holdings.records]
    if root not in staying:
        _group(holdings, staying, min(staying))
    return _group(holdings, homes.values(), root if root in homes.values() else min(homes.values()))


def _group(holdings: Holdings, lexeme_ids: Collection[int], target: int) -> int:
    for id_ in lexeme_ids:
        merged_into = None if id_ == target else target
        holdings.lexemes[id_] = holdings.lexemes[id_]._replace(merged_into=merged_into)
    return target


def _combined(word: Word, entries: Sequence[Entry], origin: Origin, *, named: bool) -> Word:
    headword = entries[0].headword if named else word.headword
    pos = next((entry.pos for entry in entries if entry.pos), "")
    homonym = next((entry.homonym for entry in entries if entry.homonym), 0)
    details = pos, homonym, _joined_glosses(entries), word.transcribed, origin
    return Word(word.id, word.language, headword, word.spelling, *details)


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
