"""Which lexeme an imported entry belongs to.

An entry keeps the lexeme that it had in the dictionary's last edition. Any other joins the
lexeme of its language, spelling and part of speech, unless some dictionary numbers homonyms of
that spelling. One without a part of speech joins the lexeme of its spelling, if there is only one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from core.lexicon.entries import Entry, Gloss
from core.lexicon.holdings import Holdings, Record
from core.text.spelling import unify

_SpellingKey = tuple[str, str, bool]  # Language, normalised spelling, and whether transcribed.


@dataclass(slots=True)
class _Profile:
    """What matching compares, for a group of new entries, a record or a lexeme. 0 is no lexeme."""

    pos: str
    homonym: int
    glosses: set[str]
    lexeme: int = 0


@dataclass(slots=True)
class _KnownSpelling:
    """What the store had of one spelling before the import.

    `replaced` and `kept` are this dictionary's records in the files that go and that stay.
    `attested` lexemes still have a record in a real dictionary; `unattested` ones have none.
    """

    replaced: list[Record] = field(default_factory=list)
    kept: list[_Profile] = field(default_factory=list)
    attested: list[_Profile] = field(default_factory=list)
    unattested: list[_Profile] = field(default_factory=list)


def assign_lexemes(
    holdings: Holdings, entries: Sequence[Entry], *, replaced: set[int], kept: set[int]
) -> list[int]:
    """The lexeme of each entry of one dictionary, adding to `holdings` those that are new.

    `replaced` and `kept` are the ids of the dictionary's earlier parts that go and that stay.
    """
    groups: dict[_SpellingKey, list[int]] = defaultdict(list)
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
    holdings: Holdings, replaced: set[int], kept: set[int]
) -> dict[_SpellingKey, _KnownSpelling]:
    known: dict[_SpellingKey, _KnownSpelling] = defaultdict(_KnownSpelling)
    model_made = holdings.model_made_parts()
    attested = set()
    for record in holdings.records:
        word = holdings.lexemes[record.lexeme_id].word
        spelling = known[word.language, word.spelling, word.transcribed]
        if record.part_id in replaced:
            spelling.replaced.append(record)
        elif record.part_id not in model_made:
            attested.add(word.id)
            if record.part_id in kept:
                spelling.kept.append(_profile(record.entry, word.id))
    for word, _, _ in holdings.lexemes.values():
        spelling = known[word.language, word.spelling, word.transcribed]
        profile = _Profile(word.pos, word.homonym, _texts(word.glosses), word.id)
        (spelling.attested if word.id in attested else spelling.unattested).append(profile)
    return known


def _assign(
    holdings: Holdings, entries: list[Entry], spelling: str, known: _KnownSpelling
) -> list[int]:
    """The lexemes of the entries of one spelling."""
    previous = _previous_lexemes(entries, known.replaced)

    groups: dict[tuple[str, int], _Profile] = {}
    examples: dict[tuple[str, int], Entry] = {}
    for entry, lexeme in zip(entries, previous, strict=True):
        group = groups.setdefault((entry.pos, entry.homonym), _profile(entry))
        group.glosses |= _texts(entry.glosses)
        group.lexeme = group.lexeme or lexeme
        examples.setdefault((entry.pos, entry.homonym), entry)

    _carry_over(list(groups.values()), known)
    for key, group in sorted(groups.items(), key=lambda item: not item[1].pos):
        group.lexeme = (
            group.lexeme
            or _shared_lexeme(group, list(groups.values()), known)
            or holdings.new_lexeme(examples[key], spelling)
        )
    return [
        lexeme or groups[entry.pos, entry.homonym].lexeme
        for entry, lexeme in zip(entries, previous, strict=True)
    ]


def _previous_lexemes(entries: list[Entry], replaced: list[Record]) -> list[int]:
    """Each entry's lexeme in the last edition, or 0. Entry by entry, since users split words."""
    unchanged: dict[object, list[int]] = defaultdict(list)
    by_gloss: dict[tuple[str, int, str], int] = {}
    for entry, _, lexeme, _ in reversed(replaced):
        unchanged[entry.pos, entry.homonym, entry.glosses].append(lexeme)
        by_gloss |= {(entry.pos, entry.homonym, gloss.text): lexeme for gloss in entry.glosses}

    def lexeme_of(entry: Entry) -> int:
        if lexemes := unchanged.get((entry.pos, entry.homonym, entry.glosses)):
            return lexemes.pop()
        reworded = (by_gloss.get((entry.pos, entry.homonym, g.text)) for g in entry.glosses)
        return next(filter(None, reworded), 0)

    return list(map(lexeme_of, entries))


def _carry_over(groups: list[_Profile], known: _KnownSpelling) -> None:
    """Give changed entries their old lexemes, trying the strictest matching rules first."""
    if all(group.lexeme for group in groups):
        return
    earlier = [_profile(record.entry, record.lexeme_id) for record in known.replaced]
    rules: list[tuple[list[_Profile], Callable[[_Profile, _Profile], bool]]] = [
        (known.kept, _same_labels),
        (earlier + known.unattested, lambda a, b: _same_labels(a, b) and _glosses_agree(a, b)),
        (earlier + known.unattested, _renumbered),
        (earlier, _same_labels),
        (known.unattested, lambda a, b: a.homonym == b.homonym and _relabelled(a, b, earlier)),
    ]
    for candidates, matches in rules:
        for group in groups:
            if not group.lexeme:
                taken = {other.lexeme for other in groups}
                found = (
                    c.lexeme for c in candidates if c.lexeme not in taken and matches(group, c)
                )
                group.lexeme = next(found, 0)


def _shared_lexeme(group: _Profile, groups: list[_Profile], known: _KnownSpelling) -> int:
    """The lexeme that the entries share with other dictionaries' entries, or 0."""
    if any(other.homonym for other in (*groups, *known.attested)):
        copies = (
            c for c in known.attested if _same_labels(group, c) and group.glosses == c.glosses
        )
        return next((c.lexeme for c in copies if c.glosses or not c.homonym), 0)
    placed = [other for other in groups if other.lexeme]
    taken = {other.lexeme for other in placed}
    unattested = [c for c in known.unattested if not c.homonym and c.lexeme not in taken]
    if same := [c for c in known.attested + unattested if c.pos == group.pos]:
        return max(same, key=lambda c: _glosses_agree(group, c)).lexeme
    others = known.attested + placed or unattested
    if len({c.lexeme for c in others}) != 1:
        return 0
    only_pos = sum(bool(other.pos) for other in groups) == 1
    return others[0].lexeme if not group.pos or (only_pos and not others[0].pos) else 0


def _same_labels(a: _Profile, b: _Profile) -> bool:
    return (a.pos, a.homonym) == (b.pos, b.homonym)


def _glosses_agree(a: _Profile, b: _Profile) -> bool:
    return a.glosses == b.glosses or not a.glosses.isdisjoint(b.glosses)


def _renumbered(a: _Profile, b: _Profile) -> bool:
    return a.pos == b.pos and a.homonym != b.homonym and not a.glosses.isdisjoint(b.glosses)


def _relabelled(group: _Profile, lexeme: _Profile, earlier: list[_Profile]) -> bool:
    """Whether this edition corrects the part of speech of a word that is this dictionary's own."""
    return _glosses_agree(group, lexeme) and any(old.lexeme == lexeme.lexeme for old in earlier)


def _profile(entry: Entry, lexeme: int = 0) -> _Profile:
    return _Profile(entry.pos, entry.homonym, _texts(entry.glosses), lexeme)


def _texts(glosses: Iterable[Gloss]) -> set[str]:
    return {gloss.text for gloss in glosses}
