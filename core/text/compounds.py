"""Telling which part of a compound each of its cognates belongs to."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from rapidfuzz.fuzz import ratio

from core.text.sounds import SoundClass, sound_of

_SHORTEST_COMPOUND = 9
_SHORTEST_PART = 3
_ALIKE = 50
_WHOLE = 70
_LEEWAY = 10
_CLEARLY_LATER = 10
_CLASS_SIGNS = {kind: chr(ord("A") + number) for number, kind in enumerate(SoundClass)}


def parts_matched(word: str, partners: Sequence[str]) -> list[int]:
    """For each partner, the number of the part of `word` that it matches, from 0.

    A partner matches a later part if it is more like the word's end than its beginning, and the
    word is like the first part's partner and it written together.
    """
    return _parts(_outline(word), [_outline(partner) for partner in partners])


def _parts(word: str, partners: Sequence[str]) -> list[int]:
    parts = [0] * len(partners)
    if len(word) < _SHORTEST_COMPOUND or len(partners) < 2:
        return parts
    # Most partners are plainly like the whole word, which is quick to see.
    if all(ratio(partner, word) >= _WHOLE and partner[:1] == word[:1] for partner in partners):
        return parts
    first = min(partners, key=lambda partner: _lateness(word, partner))
    later = [i for i, partner in enumerate(partners) if _follows(word, first, partner)]
    among_later = _parts(word[len(first) :], [partners[i] for i in later])
    for i, part in zip(later, among_later, strict=True):
        parts[i] = part + 1
    return parts


def _follows(word: str, first: str, partner: str) -> bool:
    lateness = _lateness(word, partner)
    if lateness <= 0 or lateness < _lateness(word, first) + _CLEARLY_LATER:
        return False
    alone = max(ratio(first, word), ratio(partner, word))
    return ratio(first + partner, word) >= max(alone - _LEEWAY, _ALIKE)


@lru_cache(maxsize=1 << 17)
def _lateness(word: str, partner: str) -> float:
    """How much more the partner is like a later stretch of the word than like its beginning."""

    def likeness(start: int) -> float:
        # A word's first sound is its most stable one, so it counts extra.
        return ratio(partner, word[start : start + len(partner)]) + 15 * (
            partner[:1] == word[start]
        )

    return max(map(likeness, range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))) - likeness(0)


@lru_cache(maxsize=1 << 17)
def _outline(spelling: str) -> str:
    """Each consonant as its class and its name, and each run of vowels as one sign."""
    return "".join([sign for sign, _ in groupby(filter(None, map(_sign, spelling)))])


@cache
def _sign(character: str) -> str:
    sound = sound_of(character)
    if sound.kind is SoundClass.MARK:
        return ""
    return _CLASS_SIGNS[sound.kind] + ("" if sound.kind is SoundClass.VOWEL else sound.name)
