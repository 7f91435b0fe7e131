"""An editable in-memory copy of the lexicon: dictionaries, their files, records and lexemes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from core.errors import KinwordError
from core.lexicon.entries import Entry, Gloss, Origin, Word, gc_paused

Merges = tuple[tuple[int, int | None], ...]
"""Lexemes, each with the one that it is merged into, if any."""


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

    def mark_newer(self, last_known: int, origin: Origin) -> None:
        """Give `origin` to the lexemes made after `last_known`.

        `refresh_lexemes` would miss a starter word whose language has a real dictionary.
        """
        for id_ in range(last_known + 1, self.last_lexeme_id + 1) if origin else ():
            self.lexemes[id_] = Lexeme(replace(self.lexemes[id_].word, origin=origin))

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

    def records_in_force(self) -> list[Record]:
        """All but the starter entries of the languages that have a real dictionary."""
        origins, real = self.model_made_parts(), self.real_languages()
        starter = {id_ for id_, origin in origins.items() if origin is Origin.STARTER}
        return [r for r in self.records if r.part_id not in starter or r.entry.language not in real]

    def merges(self) -> dict[int, int]:
        """For each lexeme that has been merged, the one that it joined."""
        return {id_: target for id_, (_, _, target) in self.lexemes.items() if target}

    def set_merges(self, merges: Iterable[tuple[int, int | None]]) -> None:
        for id_, target in merges:
            self.lexemes[id_] = self.lexemes[id_]._replace(merged_into=target)

    def join(self, targets: Mapping[int, int]) -> None:
        """Merge each word into its target, with the words that were merged into it before."""
        members = [(id_, targets[root]) for id_, root in self.merges().items() if root in targets]
        self.set_merges([*members, *targets.items()])

    @gc_paused()
    def refresh_lexemes(self) -> None:
        """Recompute each lexeme from its records. One with none keeps its data, out of use.

        A word that a real dictionary has takes nothing from a model's entries.
        """
        origins = self.model_made_parts()
        order = {id_: (part.dictionary_id, id_) for id_, part in self.parts.items()}
        own: dict[int, list[Record]] = defaultdict(list)
        for record in sorted(self.records_in_force(), key=lambda record: order[record.part_id]):
            own[record.lexeme_id].append(record)
        self._choose_roots(own)
        for id_, root in self.merges().items():
            if id_ in own:
                own[root] += own[id_]
        for id_, (word, _, target) in self.lexemes.items():
            if records := own.get(id_):
                records = [r for r in records if r.part_id not in origins] or records
                origin = origins.get(records[0].part_id, Origin.DICTIONARY)
                word = _combined(word, [record.entry for record in records], origin)
            self.lexemes[id_] = Lexeme(word, bool(records) and not target, target)

    def _choose_roots(self, records: Mapping[int, list[Record]]) -> None:
        """Make the best attested lexeme of each merged word its root, whose spelling is shown."""
        model_made = self.model_made_parts()
        members: dict[int, list[int]] = {}
        for id_, root in self.merges().items():
            members.setdefault(root, [root]).append(id_)

        def attestation(id_: int) -> tuple[bool, bool]:
            return any(r.part_id not in model_made for r in records.get(id_, ())), id_ in records

        for group in members.values():
            _group(self, group, max(group, key=attestation))


def merges_to_restore(before: Holdings, after: Holdings) -> Merges:
    """What `set_merges` needs to take back the merges of an edit."""
    old, new = before.merges(), after.merges()
    return tuple((id_, old.get(id_)) for id_ in sorted(old | new) if old.get(id_) != new.get(id_))


def merge(holdings: Holdings, word_ids: Collection[int]) -> int:
    """Merge the words into the oldest that is in use, and return it.

    Entries and decisions keep the lexemes that they had, so that the merge can be undone.
    """
    roots = {holdings.lexemes[id_].root for id_ in word_ids}
    if len(roots) < 2:
        raise KinwordError("Choose at least two different words to merge.")
    if len({holdings.lexemes[id_].word.language for id_ in roots}) > 1:
        raise KinwordError("Only words of one language can be merged. Link the others as cognates.")
    target = min(roots, key=lambda id_: (not holdings.lexemes[id_].in_use, id_))
    holdings.join(dict.fromkeys(roots - {target}, target))
    return target


def split(holdings: Holdings, word_id: int, record_ids: Collection[int]) -> int:
    """Take some entries out of a word, and return the word that they now make.

    Decisions stay with the rest, except that a merged word takes its own back with it.
    """
    root = holdings.lexemes[word_id].root
    members = [r for r in holdings.records_in_force() if holdings.lexemes[r.lexeme_id].root == root]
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
        gone = {id_ for id_, target in holdings.merges().items() if target == root} - homes.keys()
        _group(holdings, staying | gone, min(staying))
    return _group(holdings, homes.values(), root if root in homes.values() else min(homes.values()))


def _group(holdings: Holdings, lexeme_ids: Collection[int], target: int) -> int:
    holdings.set_merges((id_, None if id_ == target else target) for id_ in lexeme_ids)
    return target


def _combined(word: Word, entries: Sequence[Entry], origin: Origin) -> Word:
    pos = next((entry.pos for entry in entries if entry.pos), "")
    homonym = next((entry.homonym for entry in entries if entry.homonym), 0)
    details = pos, homonym, _joined_glosses(entries), word.transcribed, origin
    return Word(word.id, word.language, entries[0].headword, word.spelling, *details)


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
