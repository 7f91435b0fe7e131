"""Made-up descendants of a word list, by random regular sound changes and affixes.

A dozen families are too few to learn from how languages may differ. The sounds are model-written.
"""

import math
import random
from collections.abc import Sequence

from core.text.sounds import SoundClass, likeness, segments, sound_class, sound_of

_SOUNDS = "pbfvwtdθðszʃʒʦʧʤkgxɣhʔmnɲŋlʎrjiyɨueøəoɛɔaæ"
_MOST_CHANGES = 8
_SUFFIXING, _PREFIXING = 0.7, 0.2

Words = list[list[str]]


def descendants(spellings: Sequence[str], rng: random.Random) -> list[str]:
    words = [segments(spelling) for spelling in spellings]
    for _ in range(rng.randint(0, _MOST_CHANGES)):
        words = _changed(words, rng)
    if rng.random() < _SUFFIXING:
        words = _suffixed(words, rng)
    if rng.random() < _PREFIXING:
        words = [word[::-1] for word in _suffixed([word[::-1] for word in words], rng)]
    return ["".join(word) for word in words]


def _changed(words: Words, rng: random.Random) -> Words:
    """One sound shifts to a like one, splits in two or is lost, everywhere or in some places."""
    old = sound_of(rng.choice(rng.choice(words)))
    others = [letter for letter in _SOUNDS if sound_of(letter) != old]
    [shifted] = rng.choices(others, [math.exp(5 * likeness(old, sound_of(x))) for x in others])
    [new] = rng.choices([[shifted], rng.sample([shifted, old.name[0]], 2), []], [75, 15, 10])
    [where] = rng.choices(["anywhere", "initial", "later", "before"], [3, 1, 1, 1])
    triggers = {sound_of(letter) for letter in _SOUNDS if rng.random() < 0.5}

    def applies(word: list[str], n: int) -> bool:
        if where == "before":
            return n + 1 < len(word) and sound_of(word[n + 1]) in triggers
        initial = n <= (sound_class(word[n]) == SoundClass.VOWEL)
        return where == "anywhere" or initial == (where == "initial")

    def change(word: list[str]) -> list[str]:
        parts = (
            new if sound_of(x) == old and applies(word, n) else [x] for n, x in enumerate(word)
        )
        return [segment for part in parts for segment in part] or word

    return list(map(change, words))


def _suffixed(words: Words, rng: random.Random) -> Words:
    suffixes = [word[-rng.randint(1, 3) :] for word in rng.choices(words, k=rng.randint(2, 12))]
    zipf, share = [1 / (n + 1) for n in range(len(suffixes))], rng.uniform(0.2, 0.9)
    return [w + rng.choices(suffixes, zipf)[0] if rng.random() < share else w for w in words]
