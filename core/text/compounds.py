"""Splitting compounds: by the words of their own language, or by their cognates in others."""

import re
from collections.abc import Callable, Container, Sequence
from functools import cache, lru_cache
from itertools import groupby

from rapidfuzz.fuzz import ratio

from core.text.sounds import SoundClass, sound_of

# Lengths, then similarities from 0 to 100. All are judgements, not tuned.
_SHORTEST_COMPOUND = 9
_SHORTEST_PART = 3
_SHORTEST_HEAD = 4
_LINKING_LETTERS = 2
_SIMILAR = 50
_SIMILAR_TO_WHOLE = 70
_LEEWAY = 10
_CLEARLY_LATER = 10
_CLASS_SIGNS = {kind: chr(ord("A") + number) for number, kind in enumerate(SoundClass)}


def compound_heads(spellings: Sequence[str]) -> list[str]:
    """For each word, its head: the longest other word of the list that ends it, or ""."""
    known = set(spellings)
    stems = {s[:end] for s in known if len(s) <= _SHORTEST_HEAD + 2 for end in (-2, -1, None)}

    def modifier(start: str) -> str:
        # A short first part must be a known stem. A long one may be inflected beyond that.
        return start if len(start) > _SHORTEST_HEAD or start in stems else ""

    return [_split(spelling, known, modifier, _SHORTEST_HEAD)[1] for spelling in spellings]


def known_parts(spelling: str, known: Container[str]) -> list[str]:
    """The known words that a phrase or a compound consists of, or none if any is unknown."""

    def modifier(start: str) -> str:
        # The first part may be followed by a case ending or a linking letter or two.
        ends = range(len(start), max(len(start) - _LINKING_LETTERS, _SHORTEST_PART) - 1, -1)
        return next((start[:end] for end in ends if start[:end] in known), "")

    pieces = re.split(r"[\s-]+", spelling.strip("-"))
    if len(pieces) == 1:
        pieces = list(_split(spelling, known, modifier, _SHORTEST_PART))
    return pieces if all(piece and piece in known for piece in pieces) else []


def _split(
    spelling: str, known: Container[str], modifier: Callable[[str], str], shortest_head: int
) -> tuple[str, str]:
    """(first part, head) with the longest known head, or ("", "") for a simple word.

    `modifier` gives the first part that the letters before a head stand for, or "" to refuse.
    """
    for cut in _cuts(spelling, shortest_head):
        if spelling[cut:] in known and (first := modifier(spelling[:cut])):
            return first, spelling[cut:]
    return "", ""


def _cuts(word: str, shortest_head: int) -> range:
    return range(_SHORTEST_PART, len(word) - shortest_head + 1)


def parts_matched(word: str, partners: Sequence[str]) -> list[int]:
    """For each partner, the number of the part of `word` that it matches, from 0.

    A partner matches a later part if it is more like the word's end than its beginning, and the
    word is like the first part's partner and it written together.
    """
    return _parts(_sound_skeleton(word), [_sound_skeleton(partner) for partner in partners])


def _parts(word: str, partners: Sequence[str]) -> list[int]:
    parts = [0] * len(partners)
    if len(word) < _SHORTEST_COMPOUND or len(partners) < 2:
        return parts
    # Most partners are plainly like the whole word, which is quick to see.
    if all(ratio(one, word) >= _SIMILAR_TO_WHOLE and one[:1] == word[:1] for one in partners):
        return parts
    first = min(partners, key=lambda partner: _end_preference(word, partner))
    later = [i for i, partner in enumerate(partners) if _follows(word, first, partner)]
    among_later = _parts(word[len(first) :], [partners[i] for i in later])
    for i, part in zip(later, among_later, strict=True):
        parts[i] = part + 1
    return parts


def _follows(word: str, first: str, partner: str) -> bool:
    preference = _end_preference(word, partner)
    if preference <= 0 or preference < _end_preference(word, first) + _CLEARLY_LATER:
        return False
    alone = max(ratio(first, word), ratio(partner, word))
    return ratio(first + partner, word) >= max(alone - _LEEWAY, _SIMILAR)


@lru_cache(maxsize=1 << 17)
def _end_preference(word: str, partner: str) -> float:
    """How much more the partner is like a later stretch of the word than like its beginning."""
    first, length = partner[:1], len(partner)
    # A word's first sound is its most stable one, so it counts extra.
    beginning, *later = [
        ratio(partner, word[start : start + length]) + 15 * (first == word[start])
        for start in (0, *_cuts(word, _SHORTEST_PART))
    ]
    return max(later) - beginning


@lru_cache(maxsize=1 << 17)
def _sound_skeleton(spelling: str) -> str:
    """Each consonant as its class and its name, and each run of vowels as one sign."""
    return "".join([sign for sign, _ in groupby(filter(None, map(_sign, spelling)))])


@cache
def _sign(character: str) -> str:
    sound = sound_of(character)
    if sound.kind is SoundClass.MARK:
        return ""
    return _CLASS_SIGNS[sound.kind] + ("" if sound.kind is SoundClass.VOWEL else sound.name)
