"""Adding files to the holdings: as a new dictionary, a further part of one, or a new edition."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, count

from core.errors import KinwordError
from core.lexicon.edition_matching import find_predecessors, same_name
from core.lexicon.entries import Gloss, Origin, Word, gc_paused
from core.lexicon.formats.source import ParsedFile
from core.lexicon.holdings import Dictionary, Holdings, Lexeme, Part, Record
from core.lexicon.identity import assign_lexemes
from core.lexicon.typos import corrected_headwords


@dataclass(frozen=True, slots=True)
class Target:
    """Where imported files go. `name` is the dictionary to create or add to.

    With `replace`, the files become the whole of that dictionary. With `separate`, they are never
    taken for a new edition of anything. `allow_loss` answers the question that an edition raises by
    taking words away. `successors` pairs words that go with the words that get their decisions.
    """

    name: str = ""
    replace: bool = False
    separate: bool = False
    credit: str = ""
    licence: str = ""
    origin: Origin = Origin.DICTIONARY
    allow_loss: bool = False
    successors: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Edition:
    """What an import does to one dictionary. `changed` pairs each old entry with its new form.

    `resembles` names a dictionary that was kept although these files may be its new edition.
    `words_before` counts the words of the files that are replaced. `lost` has those of the `gone`
    words that no other dictionary has either.
    """

    dictionary: Dictionary
    sources: dict[int, ParsedFile] = field(repr=False)
    replaces: bool
    added: list[Record] = field(repr=False)
    changed: list[tuple[Record, Record]] = field(repr=False)
    gone: list[Record] = field(repr=False)
    resembles: str
    words_before: int = 0
    lost: list[Word] = field(default_factory=list, repr=False)

    @property
    def has_judgements(self) -> bool:
        return any(source.has_judgements for source in self.sources.values())


@gc_paused()
def add_sources(
    holdings: Holdings, sources: Sequence[ParsedFile], target: Target, now: datetime
) -> list[Edition]:
    """Add the files to `holdings` in place. It must be loaded with `languages_concerned`."""
    distinct = {(s.digest, s.origin, *sorted(s.languages)): s for s in sources}
    series: dict[tuple[str, int], list[ParsedFile]] = defaultdict(list)
    for number, source in enumerate(distinct.values(), start=1):
        name = _target_of(source, target).name or source.series
        series[name or source.title or source.name, 0 if name else number].append(source)
    editions: list[Edition] = []
    for (name, _), group in series.items():
        spared = set(holdings.model_made_parts()).union(*(edition.sources for edition in editions))
        own = _target_of(group[0], target)
        starter, predicted = own.origin is Origin.STARTER, own.origin is Origin.PREDICTED
        draft = Dictionary(0, name, own.credit, own.licence, starter, now, predicted)
        editions.append(_add_edition(holdings, draft, group, own, spared))
    holdings.refresh_lexemes()
    editions = [_with_typos_followed(holdings, edition) for edition in editions]
    editions = [replace(edition, lost=_lost(holdings, edition.gone)) for edition in editions]
    _hand_over(holdings, dict(target.successors))
    return editions


def languages_concerned(
    holdings: Holdings, sources: Sequence[ParsedFile], target: Target
) -> set[str]:
    """The files' languages, and those of every part that they may replace."""
    languages = {language for source in sources for language in source.languages}
    names = {_target_of(source, target).name for source in sources}
    replaceable = [
        part
        for part in holdings.parts.values()
        if holdings.dictionaries[part.dictionary_id].name in names
        or (
            not languages.isdisjoint(part.entries_by_language)
            and any(same_name(part, source) for source in sources)
        )
    ]
    return languages.union(*(part.entries_by_language for part in replaceable))


def _target_of(source: ParsedFile, target: Target) -> Target:
    """Words that a file marks as model-made never go into a real dictionary."""
    return Target(source.title, replace=True, origin=source.origin) if source.origin else target


def _add_edition(
    holdings: Holdings,
    draft: Dictionary,
    sources: list[ParsedFile],
    target: Target,
    spared: set[int],
) -> Edition:
    """`draft` is the dictionary as it would be if new. The `spared` parts match no file."""
    candidates = () if target.separate else holdings.parts.keys() - spared
    predecessors, resembled = find_predecessors(holdings, sources, candidates, target.name)
    replaced = {part.id for parts in predecessors for part in parts}
    dictionary = _dictionary(holdings, draft, sources, target, replaced)
    own = {part.id for part in holdings.parts.values() if part.dictionary_id == dictionary.id}
    if target.replace:
        replaced |= own
    entries = [entry for source in sources for entry in source.entries]
    last_known = holdings.last_lexeme_id
    lexemes = iter(assign_lexemes(holdings, entries, replaced=replaced, kept=own - replaced))
    holdings.mark_newer(last_known, target.origin)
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
    size = len({record.lexeme_id for record in old})
    return Edition(dictionary, by_part, bool(replaced), *_differences(old, new), resembles, size)


def _with_typos_followed(holdings: Holdings, edition: Edition) -> Edition:
    """Merge each word that had a typo into its correction, and count it as changed."""
    gone = {r.lexeme_id: r for r in edition.gone if not _root(holdings, r.lexeme_id).in_use}
    added = {record.lexeme_id: record for record in edition.added} if gone else {}
    mended = corrected_headwords(gone.values(), added.values())
    _hand_over(holdings, mended)
    corrections = set(mended.values())
    return replace(
        edition,
        added=[record for record in edition.added if record.lexeme_id not in corrections],
        changed=edition.changed + [(gone[old], added[new]) for old, new in mended.items()],
        gone=[record for record in edition.gone if record.lexeme_id not in mended],
    )


def _hand_over(holdings: Holdings, successors: dict[int, int]) -> None:
    """Merge words that have gone into words that are in use."""
    roots = ((_root(holdings, old), _root(holdings, new)) for old, new in successors.items())
    holdings.join({old.root: new.root for old, new in roots if new.in_use and not old.in_use})


def _lost(holdings: Holdings, gone: list[Record]) -> list[Word]:
    roots = (_root(holdings, record.lexeme_id) for record in gone)
    return list({root.root: root.word for root in roots if not root.in_use}.values())


def _root(holdings: Holdings, lexeme_id: int) -> Lexeme:
    return holdings.lexemes[holdings.lexemes[lexeme_id].root]


def _dictionary(
    holdings: Holdings,
    draft: Dictionary,
    sources: list[ParsedFile],
    target: Target,
    replaced: set[int],
) -> Dictionary:
    """The dictionary that the files go into, with its credit brought up to date."""
    by_name = {dictionary.name: dictionary for dictionary in holdings.dictionaries.values()}
    name, earlier = draft.name, None
    if target.name and not target.separate:
        earlier = by_name.get(name)
    elif replaced:
        earlier = holdings.dictionaries[holdings.parts[min(replaced)].dictionary_id]
    elif sources[0].series and not target.separate and name in by_name:
        names = {source.name for source in sources}
        parts = (p for p in holdings.parts.values() if p.dictionary_id == by_name[name].id)
        earlier = None if any(part.name in names for part in parts) else by_name[name]
    if earlier is None:
        language = sources[0].entries[0].language
        numbered = (f"{name} ({language} {number})" for number in count(2))
        free = next(n for n in chain([name, f"{name} ({language})"], numbered) if n not in by_name)
        earlier = replace(draft, id=max(holdings.dictionaries, default=0) + 1, name=free)
    if earlier.origin != target.origin:
        raise KinwordError(f'"{name}" is kept for model-made words. Choose another name.')
    credit = _first(draft.credit, earlier.credit, *(source.credit for source in sources))
    licence = _first(draft.licence, earlier.licence, *(source.licence for source in sources))
    return replace(earlier, credit=credit, licence=licence, imported_at=draft.imported_at)


def _differences(
    old: list[Record], new: list[Record]
) -> tuple[list[Record], list[tuple[Record, Record]], list[Record]]:
    """The words that are added, changed and gone, each by its first record."""
    before, after = _by_lexeme(old), _by_lexeme(new)
    changed = []
    for lexeme, records in after.items():
        if lexeme in before and _content(before[lexeme]) != _content(records):
            changed.append((_with_all_glosses(before[lexeme]), _with_all_glosses(records)))
    added = [_with_all_glosses(records) for id_, records in after.items() if id_ not in before]
    gone = [_with_all_glosses(records) for lexeme, records in before.items() if lexeme not in after]
    return added, changed, gone


def _by_lexeme(records: list[Record]) -> dict[int, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.lexeme_id].append(record)
    return groups


def _content(records: list[Record]) -> set[tuple[str, str, int, tuple[Gloss, ...]]]:
    return {(e.headword, e.pos, e.homonym, e.glosses) for e, *_ in records}


def _with_all_glosses(records: list[Record]) -> Record:
    """The first record of a word, with the glosses of all its records."""
    if len(records) == 1:
        return records[0]
    glosses = tuple(dict.fromkeys(gloss for record in records for gloss in record.entry.glosses))
    return records[0]._replace(entry=replace(records[0].entry, glosses=glosses))


def _part(part_id: int, dictionary: Dictionary, source: ParsedFile) -> Part:
    counts = dict(Counter(entry.language for entry in source.entries))
    file = source.name, source.format, source.digest
    return Part(part_id, dictionary.id, *file, counts, source.has_judgements)


def _first(*texts: str) -> str:
    return next(filter(None, texts), "")
