"""Recognising the headwords whose spelling a new edition has corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from core.lexicon.entries import Entry
from core.lexicon.holdings import Record

_LETTERS_PER_TYPO = 5  # By judgement, not tuned.


def corrected_headwords(gone: Iterable[Record], added: Iterable[Record]) -> dict[int, int]:
    """For each lexeme whose headword had a typo, the lexeme of the corrected headword.

    They have the same glosses and nearly the same spelling, and neither has another such partner.
    """
    by_meaning: dict[object, list[Record]] = defaultdict(list)
    for record in added:
        if record.entry.glosses:
            by_meaning[_meaning(record.entry)].append(record)
    pairs = [
        (old.lexeme_id, new.lexeme_id)
        for old in gone
        for new in by_meaning.get(_meaning(old.entry), ())
        if old.entry.headword != new.entry.headword
        and _is_typo(old.entry.headword, new.entry.headword)
    ]
    partners = Counter(lexeme for pair in pairs for lexeme in pair)
    return {old: new for old, new in pairs if partners[old] == partners[new] == 1}


def _meaning(entry: Entry) -> object:
    return entry.language, entry.transcribed, frozenset(gloss.text for gloss in entry.glosses)


def _is_typo(a: str, b: str) -> bool:
    return OSA.distance(a, b) <= (1 if max(len(a), len(b)) <= _LETTERS_PER_TYPO else 2)
