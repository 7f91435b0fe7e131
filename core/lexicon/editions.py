"""Adding files to the holdings: as a new dictionary, a further part of one, or a new edition.

A file takes the place of an earlier one only if it is the same file, or has the same name and
mostly the same entries. In any other case both are kept, unless the user says otherwise.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath

from core.errors import KinwordError
from core.lexicon.entries import Entry, Gloss
from core.lexicon.formats.source import Source
from core.lexicon.holdings import Dictionary, Holdings, Part, Record
from core.lexicon.identity import assign_lexemes

_SAME_WORK = 0.5


@dataclass(frozen=True, slots=True)
class Target:
    """The user's choices. `name` makes one dictionary of the files, or adds them to that one.

    With `replace`, the files become the whole of that dictionary. With `separate`, they take the
    place of nothing.
    """

    name: str = ""
    replace: bool = False
    separate: bool = False
    credit: str = ""
    licence: str = ""
    starter: bool = False


@dataclass(frozen=True, slots=True)
class Edition:
    """What an import does to one dictionary. `changed` pairs each old entry with its new form.

    `resembles` names a dictionary that was kept although these files may be its new edition.
    """

    dictionary: Dictionary
    sources: dict[int, Source] = field(repr=False)
    replaces: bool
    added: list[Record] = field(repr=False)
    changed: list[tuple[Record, Record]] = field(repr=False)
    gone: list[Record] = field(repr=False)
    resembles: str

    @property
    def has_judgements(self) -> bool:
        return any(source.has_judgements for source in self.sources.values())


def add_sources(
    holdings: Holdings, sources: Sequence[Source], target: Target, now: datetime
) -> list[Edition]:
    """Put the files into the holdings, which must have the `languages_concerned`."""
    distinct = {(_digest(source), *sorted(_languages(source))): source for source in sources}
    series: dict[tuple[str, int], list[Source]] = defaultdict(list)
    for number, source in enumerate(distinct.values(), start=1):
        name = target.name or source.series
        series[name or source.title or _file_name(source), 0 if name else number].append(source)
    editions: list[Edition] = []
    for (name, _), group in series.items():
        fresh = {part_id for edition in editions for part_id in edition.sources}
        editions.append(_add_edition(holdings, name, group, target, now, fresh))
    holdings.sum_up()
    return editions


def languages_concerned(holdings: Holdings, sources: Sequence[Source], target: Target) -> set[str]:
    """The files' languages, and those of every part that they may replace."""
    languages = {language for source in sources for language in _languages(source)}
    names = {_file_name(source) for source in sources}
    return languages.union(
        *(
            part.entries_by_language
            for part in holdings.parts.values()
            if holdings.dictionaries[part.dictionary_id].name == target.name
            or (part.name in names and languages.intersection(part.entries_by_language))
        )
    )


def _add_edition(
    holdings: Holdings,
    name: str,
    sources: list[Source],
    target: Target,
    now: datetime,
    fresh: set[int],
) -> Edition:
    predecessors, resembled = _predecessors(holdings, sources, fresh, separate=target.separate)
    replaced = {part.id for parts in predecessors for part in parts}
    dictionary = _dictionary(holdings, name, sources, target, now, replaced)
    own = {part.id for part in holdings.parts.values() if part.dictionary_id == dictionary.id}
    if target.replace:
        replaced |= own
    entries = [entry for source in sources for entry in source.entries]
    lexemes = iter(assign_lexemes(holdings, entries, replaced=replaced, kept=own - replaced))
    old = [record for record in holdings.records if record.part_id in replaced]

    new_ids = count(max(holdings.parts, default=0) + 1)
    by_part = {
        parts[0].id if parts else next(new_ids): source
        for parts, source in zip(predecessors, sources, strict=True)
    }
    new = [Record(e, id_, next(lexemes)) for id_, s in by_part.items() for e in s.entries]
    holdings.drop_parts(replaced)
    holdings.dictionaries[dictionary.id] = dictionary
    holdings.parts |= {id_: _part(id_, dictionary, source) for id_, source in by_part.items()}
    holdings.records += new
    others = (part.dictionary_id for part in resembled if part.id in holdings.parts)
    resembles = next((holdings.dictionaries[d].name for d in others if d != dictionary.id), "")
    return Edition(dictionary, by_part, bool(replaced), *_differences(old, new), resembles)


def _predecessors(
    holdings: Holdings, sources: list[Source], fresh: set[int], *, separate: bool
) -> tuple[list[list[Part]], list[Part]]:
    """For each file, the parts that it replaces; and the parts that the files merely resemble."""
    excluded = fresh | holdings.starter_parts()
    earlier: dict[int, list[Entry]] = defaultdict(list)
    for record in holdings.records:
        if record.part_id not in excluded and not separate:
            earlier[record.part_id].append(record.entry)
    predecessors: list[list[Part]] = []
    resembled: list[Part] = []
    for source in sources:
        predecessors.append([])
        name, digest, languages = _file_name(source), _digest(source), _languages(source)
        for part in [holdings.parts[id_] for id_ in earlier]:
            if languages.isdisjoint(part.entries_by_language):
                continue
            same_file = part.digest == digest and languages.issuperset(part.entries_by_language)
            worth_comparing = not same_file and (part.name == name or len(sources) == 1)
            alike = worth_comparing and _likeness(earlier[part.id], source.entries) >= _SAME_WORK
            if same_file or (alike and part.name == name):
                predecessors[-1].append(part)
                del earlier[part.id]
            elif alike or part.name == name:
                resembled.append(part)
    return predecessors, resembled


def _likeness(old: Sequence[Entry], new: Sequence[Entry]) -> float:
    """How much of the old file is in the new. Headword and gloss count for half an entry each."""
    headwords = {(entry.language, entry.headword) for entry in new}
    glosses = {(entry.language, gloss.text) for entry in new for gloss in entry.glosses}
    before, after = (_gloss_languages(entries) for entries in (old, new))
    if before and after and before.isdisjoint(after):
        return 0.0
    halves = 0
    for entry in old:
        spelt = (entry.language, entry.headword) in headwords
        meant = any((entry.language, gloss.text) in glosses for gloss in entry.glosses)
        halves += spelt + (meant if entry.glosses else spelt)
    # Two spellings or dialects of one concept list share every gloss, and are two dictionaries.
    shared = sum((entry.language, entry.headword) in headwords for entry in old)
    return min(halves / 2, shared * 1.5) / len(old)


def _dictionary(
    holdings: Holdings,
    name: str,
    sources: list[Source],
    target: Target,
    now: datetime,
    replaced: set[int],
) -> Dictionary:
    """The dictionary that the files go into, with its credit brought up to date."""
    by_name = {dictionary.name: dictionary for dictionary in holdings.dictionaries.values()}
    earlier = None
    if target.name and not target.separate:
        earlier = by_name.get(name)
    elif replaced:
        earlier = holdings.dictionaries[holdings.parts[min(replaced)].dictionary_id]
    elif sources[0].series and not target.separate and name in by_name:
        names = {_file_name(source) for source in sources}
        parts = (p for p in holdings.parts.values() if p.dictionary_id == by_name[name].id)
        earlier = None if any(part.name in names for part in parts) else by_name[name]
    if earlier is None:
        language = sources[0].entries[0].language
        names_to_try = (name, f"{name} ({language})")
        free = next((n for n in names_to_try if n not in by_name), None) or next(
            n for k in count(2) if (n := f"{name} ({language} {k})") not in by_name
        )
        id_ = max(holdings.dictionaries, default=0) + 1
        earlier = Dictionary(id_, free, "", "", target.starter, now)
    if earlier.starter != target.starter:
        raise KinwordError(f'"{name}" is the name of the starter list. Choose another name.')
    return replace(
        earlier,
        credit=target.credit or earlier.credit or _first(s.credit for s in sources),
        licence=target.licence or earlier.licence or _first(s.licence for s in sources),
        imported_at=now,
    )


def _differences(
    old: list[Record], new: list[Record]
) -> tuple[list[Record], list[tuple[Record, Record]], list[Record]]:
    """The words that are added, changed and gone, each by its first record."""
    before, after = _by_lexeme(old), _by_lexeme(new)
    changed = []
    for lexeme, records in after.items():
        if lexeme in before and _said(before[lexeme]) != _said(records):
            changed.append((_whole(before[lexeme]), _whole(records)))
    added = [records[0] for lexeme, records in after.items() if lexeme not in before]
    gone = [_whole(records) for lexeme, records in before.items() if lexeme not in after]
    return added, changed, gone


def _by_lexeme(records: list[Record]) -> dict[int, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.lexeme_id].append(record)
    return groups


def _said(records: list[Record]) -> set[tuple[str, str, int, tuple[Gloss, ...]]]:
    return {(e.headword, e.pos, e.homonym, e.glosses) for e, *_ in records}


def _whole(records: list[Record]) -> Record:
    """The first record of a word, with the glosses of all its records."""
    glosses = tuple(dict.fromkeys(gloss for record in records for gloss in record.entry.glosses))
    return records[0]._replace(entry=replace(records[0].entry, glosses=glosses))


def _part(part_id: int, dictionary: Dictionary, source: Source) -> Part:
    return Part(
        part_id,
        dictionary.id,
        _file_name(source),
        source.format,
        _digest(source),
        dict(Counter(entry.language for entry in source.entries)),
        source.has_judgements,
    )


def _gloss_languages(entries: Sequence[Entry]) -> set[str]:
    return {gloss.language for entry in entries for gloss in entry.glosses} - {""}


def _languages(source: Source) -> set[str]:
    return {entry.language for entry in source.entries}


def _file_name(source: Source) -> str:
    return PurePosixPath(source.file.name).name


def _digest(source: Source) -> str:
    return hashlib.sha256(source.file.data).hexdigest()


def _first(texts: Iterable[str]) -> str:
    return next(filter(None, texts), "")
