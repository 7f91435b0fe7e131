"""Which lexeme an imported entry belongs to.

An entry keeps the lexeme that it had in the dictionary's last edition. Any other joins the
lexeme of its language, spelling and part of speech, unless some dictionary numbers homonyms of
that spelling. One without a part of speech joins the lexeme of its spelling, if there is only one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from core.lexicon.entries import Entry, Gloss
from core.lexicon.holdings import Holdings, Record
from core.text.spelling import unify

_Key = tuple[str, str, bool]


@dataclass(slots=True)
class _Reading:
    """What is said of a spelling: by a group of new entries, by a record or by a lexeme."""

    pos: str
    homonym: int
    glosses: set[str]
    lexeme: int = 0


@dataclass(slots=True)
class _Spelling:
    """What was known of one spelling before the import."""

    replaced: list[Record] = field(default_factory=list)
    kept: list[_Reading] = field(default_factory=list)
    held: list[_Reading] = field(default_factory=list)
    free: list[_Reading] = field(default_factory=list)


def assign_lexemes(
    holdings: Holdings,
    entries: Sequence[Entry],
    *,
    replaced: Collection[int],
    kept: Collection[int],
) -> list[int]:
    """The lexeme of each entry of one dictionary, adding to `holdings` those that are new.

    `replaced` and `kept` are the ids of the dictionary's earlier parts that go and that stay.
    """
    groups: dict[_Key, list[int]] = defaultdict(list)
    for n, entry in enumerate(entries):
        groups[entry.language, unify(entry.headword, entry.language), entry.transcribed].append(n)
    known = _known_spellings(holdings, replaced, kept)
    lexemes = [0] * len(entries)
    for key, members in groups.items():
        if len(members) == 1 and key not in known:
            found = [holdings.new_lexeme(entries[members[0]], key[1])]
        else:
            found = _assign(holdings, [entries[n] for n in members], key[1], known[key])
        for n, lexeme in zip(members, found, strict=True):
            lexemes[n] = lexeme
    return lexemes


def _known_spellings(
    holdings: Holdings, replaced: Collection[int], kept: Collection[int]
) -> dict[_Key, _Spelling]:
    known: dict[_Key, _Spelling] = defaultdict(_Spelling)
    starter = holdings.starter_parts()
    held = set()
    for record in holdings.records:
        word = holdings.lexemes[record.lexeme_id].word
        spelling = known[word.language, word.spelling, word.transcribed]
        if record.part_id in replaced:
            spelling.replaced.append(record)
        elif record.part_id not in starter:
            held.add(word.id)
            if record.part_id in kept:
                spelling.kept.append(_reading(record.entry, word.id))
    for word, _, _ in holdings.lexemes.values():
        spelling = known[word.language, word.spelling, word.transcribed]
        reading = _Reading(word.pos, word.homonym, _texts(word.glosses), word.id)
        (spelling.held if word.id in held else spelling.free).append(reading)
    return known


def _assign(holdings: Holdings, entries: list[Entry], spelling: str, known: _Spelling) -> list[int]:
    """The lexemes of the entries of one spelling."""
    own = _own_lexemes(entries, known.replaced)

    units: dict[tuple[str, int], _Reading] = {}
    examples: dict[tuple[str, int], Entry] = {}
    for entry, lexeme in zip(entries, own, strict=True):
        unit = units.setdefault((entry.pos, entry.homonym), _reading(entry))
        unit.glosses |= _texts(entry.glosses)
        unit.lexeme = unit.lexeme or lexeme
        examples.setdefault((entry.pos, entry.homonym), entry)

    _carry_over(list(units.values()), known)
    for key, unit in sorted(units.items(), key=lambda item: not item[1].pos):
        unit.lexeme = (
            unit.lexeme
            or _shared_lexeme(unit, list(units.values()), known)
            or holdings.new_lexeme(examples[key], spelling)
        )
    return [
        lexeme or units[entry.pos, entry.homonym].lexeme
        for entry, lexeme in zip(entries, own, strict=True)
    ]


def _own_lexemes(entries: list[Entry], replaced: list[Record]) -> list[int]:
    """Each entry's lexeme in the last edition, or 0. Entry by entry, since users split words."""
    unchanged: dict[object, list[int]] = defaultdict(list)
    by_gloss: dict[tuple[str, int, str], int] = {}
    for entry, _, lexeme, _ in reversed(replaced):
        unchanged[entry.pos, entry.homonym, entry.glosses].append(lexeme)
        by_gloss |= {(entry.pos, entry.homonym, gloss.text): lexeme for gloss in entry.glosses}

    def own(entry: Entry) -> int:
        if lexemes := unchanged.get((entry.pos, entry.homonym, entry.glosses)):
            return lexemes.pop()
        reworded = (by_gloss.get((entry.pos, entry.homonym, g.text)) for g in entry.glosses)
        return next(filter(None, reworded), 0)

    return list(map(own, entries))


def _carry_over(units: list[_Reading], known: _Spelling) -> None:
    """Give changed entries their old lexemes, trying the surest signs of sameness first."""
    if all(unit.lexeme for unit in units):
        return
    earlier = [_reading(record.entry, record.lexeme_id) for record in known.replaced]
    rules: list[tuple[list[_Reading], Callable[[_Reading, _Reading], bool]]] = [
        (known.kept, _same_labels),
        (earlier + known.free, lambda a, b: _same_labels(a, b) and _alike(a, b)),
        (earlier + known.free, _renumbered),
        (earlier, _same_labels),
        (known.free, lambda a, b: a.homonym == b.homonym and _relabelled(a, b, earlier)),
    ]
    for candidates, matches in rules:
        for unit in units:
            if not unit.lexeme:
                taken = {other.lexeme for other in units}
                found = (c.lexeme for c in candidates if c.lexeme not in taken and matches(unit, c))
                unit.lexeme = next(found, 0)


def _shared_lexeme(unit: _Reading, units: list[_Reading], known: _Spelling) -> int:
    """The lexeme that the entries share with other dictionaries' entries, or 0."""
    if any(other.homonym for other in (*units, *known.held)):
        copies = (c for c in known.held if _same_labels(unit, c) and unit.glosses == c.glosses)
        return next((c.lexeme for c in copies if c.glosses or not c.homonym), 0)
    placed = [other for other in units if other.lexeme]
    taken = {other.lexeme for other in placed}
    free = [c for c in known.free if not c.homonym and c.lexeme not in taken]
    if same := [c for c in known.held + free if c.pos == unit.pos]:
        return max(same, key=lambda c: _alike(unit, c)).lexeme
    others = known.held + placed or free
    if len({c.lexeme for c in others}) != 1:
        return 0
    only_pos = sum(bool(other.pos) for other in units) == 1
    return others[0].lexeme if not unit.pos or (only_pos and not others[0].pos) else 0


def _same_labels(a: _Reading, b: _Reading) -> bool:
    return (a.pos, a.homonym) == (b.pos, b.homonym)


def _alike(a: _Reading, b: _Reading) -> bool:
    return a.glosses == b.glosses or not a.glosses.isdisjoint(b.glosses)


def _renumbered(a: _Reading, b: _Reading) -> bool:
    return a.pos == b.pos and a.homonym != b.homonym and not a.glosses.isdisjoint(b.glosses)


def _relabelled(unit: _Reading, lexeme: _Reading, earlier: list[_Reading]) -> bool:
    """Whether this edition corrects the part of speech of a word that is this dictionary's own."""
    return _alike(unit, lexeme) and any(old.lexeme == lexeme.lexeme for old in earlier)


def _reading(entry: Entry, lexeme: int = 0) -> _Reading:
    return _Reading(entry.pos, entry.homonym, _texts(entry.glosses), lexeme)


def _texts(glosses: Iterable[Gloss]) -> set[str]:
    return {gloss.text for gloss in glosses}
