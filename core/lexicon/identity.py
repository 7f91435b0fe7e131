"""Which lexeme an imported entry belongs to.

An entry keeps the lexeme that it had in the dictionary's last edition. Glosses tell which that is,
since homonyms get renumbered and parts of speech corrected. Where they leave it in doubt, the entry
gets a new lexeme and the user is asked: a decision must not move to another meaning unseen.

Any other entry joins the lexeme of its language, spelling and part of speech, unless some
dictionary numbers homonyms of that spelling. One without a part of speech joins the lexeme of its
spelling, if there is only one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.lexicon.entries import Entry, Gloss
from core.lexicon.holdings import Holdings, Record
from core.text.spelling import unify

_SpellingKey = tuple[str, str, bool]  # Language, normalised spelling, and whether transcribed.
_Labels = tuple[str, int]  # Part of speech and homonym number.

_CONTENT_WORD = re.compile(r"\w{3,}")
_FUNCTION_WORDS = frozenset(
    {"the", "and", "for", "with", "from", "kind", "som", "til", "med", "tai", "или", "der", "die"}
)


@dataclass(slots=True)
class _Profile:
    """What matching compares, for a group of new entries, a record or a lexeme. 0 is no lexeme."""

    pos: str
    homonym: int
    glosses: set[str]
    lexeme: int = 0

    @property
    def labels(self) -> _Labels:
        return self.pos, self.homonym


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
    unchanged = _unchanged_lexemes(entries, known.replaced)
    if all(unchanged):
        return unchanged
    new = list(map(_profile, entries, unchanged))
    if known.replaced or known.kept or known.unattested:
        _carry_over(new, known)

    groups: dict[_Labels, _Profile] = {}
    examples: dict[_Labels, Entry] = {}
    for entry, own in zip(entries, new, strict=True):
        group = groups.setdefault(own.labels, _profile(entry))
        group.glosses |= own.glosses
        group.lexeme = group.lexeme or own.lexeme
        examples.setdefault(own.labels, entry)
    for key, group in sorted(groups.items(), key=lambda item: not item[1].pos):
        group.lexeme = (
            group.lexeme
            or _shared_lexeme(group, list(groups.values()), known)
            or holdings.new_lexeme(examples[key], spelling)
        )
    return [own.lexeme or groups[own.labels].lexeme for own in new]


def _unchanged_lexemes(entries: list[Entry], replaced: list[Record]) -> list[int]:
    """For each entry, the lexeme of an identical one in the last edition, or 0.

    Each old entry is used once, since a user may have split identical entries into two words.
    """
    unchanged: dict[object, list[int]] = defaultdict(list)
    for entry, _, lexeme, _ in reversed(replaced):
        unchanged[entry.pos, entry.homonym, entry.glosses].append(lexeme)
    found = (unchanged.get((entry.pos, entry.homonym, entry.glosses)) for entry in entries)
    return [lexemes.pop() if lexemes else 0 for lexemes in found]


def _carry_over(new: list[_Profile], known: _KnownSpelling) -> None:
    """Give changed entries their old lexemes, and words that have come back theirs."""
    earlier = [_profile(record.entry, record.lexeme_id) for record in known.replaced]
    own, shared = ({one.lexeme for one in side} for side in (earlier, known.attested))
    known.unattested = [one for one in known.unattested if one.lexeme not in own]
    _match_by_glosses(new, earlier, relabelled=own - shared)
    _match_by_labels(new, earlier, relabelled=own - shared)
    _drop_divided(new, [one for one in earlier if one.lexeme not in shared])
    for entry in _unplaced(new):
        entry.lexeme = next((one.lexeme for one in known.kept if one.labels == entry.labels), 0)
    _match_by_glosses(_unplaced(new), known.unattested, relabelled=set())
    _drop_divided(new, known.unattested)


def _match_by_glosses(new: list[_Profile], old: list[_Profile], *, relabelled: set[int]) -> None:
    """Give entries the old lexemes whose glosses are most alike, the best matches first.

    Only the `relabelled` lexemes may change their part of speech.
    """
    owners = {entry.lexeme: entry.labels for entry in new if entry.lexeme}
    matches = [
        (likeness, entry, other)
        for entry in new
        if not entry.lexeme
        for other in old
        if (entry.pos == other.pos or other.lexeme in relabelled)
        and (likeness := _likeness(entry, other))
    ]
    matches.sort(key=lambda match: match[0], reverse=True)
    for _, entry, other in matches:
        if not entry.lexeme and owners.setdefault(other.lexeme, entry.labels) == entry.labels:
            entry.lexeme = other.lexeme


def _likeness(a: _Profile, b: _Profile) -> tuple[float, ...]:
    """A key that sorts by how surely two entries mean the same. Empty if nothing says so."""
    if not (a.glosses or b.glosses):
        return (0,) if a.labels == b.labels else ()
    glosses = _overlap(a.glosses, b.glosses)
    words = glosses or _overlap(_content_words(a), _content_words(b))
    return (bool(glosses), a.pos == b.pos, words, a.homonym == b.homonym) if words else ()


def _match_by_labels(new: list[_Profile], old: list[_Profile], *, relabelled: set[int]) -> None:
    """Give each unplaced entry the one old lexeme that fits its labels, if just one does."""
    taken = {entry.lexeme for entry in new}
    left, unplaced = [one for one in old if one.lexeme not in taken], _unplaced(new)
    is_alone = len({one.lexeme for one in left}) == len({one.labels for one in unplaced}) == 1
    for entry in unplaced:
        found = {
            one.lexeme
            for one in left
            if (one.labels == entry.labels and not (one.homonym and one.glosses and entry.glosses))
            or (is_alone and one.lexeme in relabelled and _may_be_relabelled(one, entry))
        }
        entry.lexeme = found.pop() if len(found) == 1 else 0


def _may_be_relabelled(a: _Profile, b: _Profile) -> bool:
    return not (a.homonym or b.homonym) and not (a.pos and b.pos and a.glosses and b.glosses)


def _drop_divided(new: list[_Profile], old: list[_Profile]) -> None:
    """Unassign an old lexeme whose glosses are now spread over several words.

    Its decisions might belong to any of them, so the user is asked.
    """
    others = [entry for entry in _unplaced(new) if entry.pos or entry.homonym]
    for one in old if others else ():
        heirs = [entry for entry in new if entry.lexeme == one.lexeme]
        lost = one.glosses.difference(*(heir.glosses for heir in heirs))
        if heirs and any(
            lost & other.glosses and (other.pos == one.pos or heirs[0].pos != one.pos)
            for other in others
        ):
            for heir in heirs:
                heir.lexeme = 0


def _unplaced(new: list[_Profile]) -> list[_Profile]:
    """The entries that have no lexeme, and no entry with the same labels to join."""
    placed = {entry.labels for entry in new if entry.lexeme}
    return [entry for entry in new if entry.labels not in placed]


def _shared_lexeme(group: _Profile, groups: list[_Profile], known: _KnownSpelling) -> int:
    """The lexeme that the entries share with other dictionaries' entries, or 0."""
    if any(other.homonym for other in (*groups, *known.attested)):
        copies = (
            c for c in known.attested if group.labels == c.labels and group.glosses == c.glosses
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


def _glosses_agree(a: _Profile, b: _Profile) -> bool:
    return a.glosses == b.glosses or not a.glosses.isdisjoint(b.glosses)


def _overlap(a: set[str], b: set[str]) -> float:
    return len(a & b) / (len(a | b) or 1)


def _content_words(profile: _Profile) -> set[str]:
    return set(_CONTENT_WORD.findall(" ".join(profile.glosses).casefold())) - _FUNCTION_WORDS


def _profile(entry: Entry, lexeme: int = 0) -> _Profile:
    return _Profile(entry.pos, entry.homonym, _texts(entry.glosses), lexeme)


def _texts(glosses: Iterable[Gloss]) -> set[str]:
    return {gloss.text for gloss in glosses}
