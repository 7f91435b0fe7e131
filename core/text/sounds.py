"""What a letter of any script roughly sounds like, and how alike two sounds are.

The facts are in `consonants.tsv` and `vowels.tsv`. They hold for no language exactly: they are
where a model starts before it has learned the correspondences of two languages.
"""

import csv
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import regex

from core.text.spelling import romanise

_SEGMENT = regex.compile(r"\n|(\X)(?:\1(?!\p{M}))*", regex.IGNORECASE)
_SIGNS = frozenset("ьъҍ")
_CLOSE_MANNERS = ({"stop", "affricate", "fricative"}, {"fricative", "approximant"})


class SoundClass(StrEnum):
    VOWEL = "vowel"
    LABIAL = "labial"
    DENTAL = "dental"
    SIBILANT = "sibilant"
    VELAR = "velar"
    LARYNGEAL = "laryngeal"
    NASAL = "nasal"
    LIQUID = "liquid"
    GLIDE = "glide"
    MARK = "mark"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Sound:
    """A consonant's `position` is its place and voicing; a vowel's, height, backness, rounding."""

    name: str
    kind: SoundClass
    manner: str = ""
    position: tuple[float, ...] = ()


def segments(spelling: str) -> list[str]:
    """The units that are aligned: letters, with a doubled letter as one, and line breaks."""
    # Letting other threads run during each match would take as long as matching.
    return [match[0] for match in _SEGMENT.finditer(spelling, concurrent=False)]


def sound_class(letter: str) -> SoundClass:
    """The class of a letter or segment. A gap ("") and a space are marks."""
    return sound_of(letter).kind


@cache
def sound_of(letter: str) -> Sound:
    """The sound of a letter or segment. An unlisted letter sounds like its base letter."""
    first = unicodedata.normalize("NFC", letter.lower())[:1]
    base = unicodedata.normalize("NFKD", first)[:1]
    listed = _listed_sounds()
    if first in listed:
        return listed[first]
    if not first.isalnum() or first in _SIGNS or unicodedata.category(first) == "Lm":
        return Sound("ʹ", SoundClass.MARK)
    if base not in listed and first.isalpha():
        base = _plain_letter(first)
    return listed.get(base) or Sound(first, SoundClass.OTHER)


def _plain_letter(letter: str) -> str:
    """Unicode's name for a variant of a listed alphabet's letter says which letter it is."""
    name = unicodedata.name(letter, "").split(" WITH ")[0].split()
    if not name or name[0] not in ("LATIN", "CYRILLIC", "GREEK"):
        return romanise(letter).lower()[:1]
    initial = name[-1][0].lower()
    with suppress(KeyError):
        return unicodedata.lookup(f"{name[0]} SMALL LETTER {name[-1]}").replace(letter, initial)
    return initial


def likeness(a: Sound, b: Sound) -> float:
    """1 for the same sound, about 0 for sounds that seldom correspond, -1 for ones that cannot.

    The coefficients belong to the sound tables (see docs/methods/cognates.md).
    """
    if a == b:
        return 1.0
    if not (a.position and b.position):
        return -1.0
    if a.kind == b.kind == SoundClass.VOWEL:
        height, back, rounded = (abs(x - y) for x, y in zip(a.position, b.position, strict=True))
        return 0.8 - 0.15 * height - 0.15 * back - 0.15 * rounded
    if SoundClass.VOWEL in (a.kind, b.kind):
        return _semivowel_likeness(*((a, b) if a.kind == SoundClass.VOWEL else (b, a)))
    place, voiced = (abs(x - y) for x, y in zip(a.position, b.position, strict=True))
    close = any({a.manner, b.manner} <= manners for manners in _CLOSE_MANNERS)
    manner = 0.0 if a.manner == b.manner else 0.25 if close else 0.55
    return max(-0.5, 0.9 - 0.12 * min(place, 4) - 0.1 * voiced - manner - 0.25 * (a.kind != b.kind))


def _semivowel_likeness(vowel: Sound, consonant: Sound) -> float:
    height, _, rounded = vowel.position
    alike = not height and (consonant.name != "j") == (rounded > 0)
    return 0.5 if consonant.kind == SoundClass.GLIDE and alike else -1.0


@cache
def _listed_sounds() -> dict[str, Sound]:
    sounds: dict[str, Sound] = {}
    for row in _rows("consonants.tsv"):
        position = (float(row["place"]), float(row["voiced"]))
        sound = Sound(row["sound"], SoundClass(row["class"]), row["manner"], position)
        sounds |= dict.fromkeys(row["letters"], sound)
    for row in _rows("vowels.tsv"):
        qualities = tuple(float(row[name]) for name in ("height", "backness", "rounded"))
        sound = Sound(row["sound"], SoundClass.VOWEL, "", qualities)
        sounds |= dict.fromkeys(row["letters"], sound)
    return sounds


def _rows(name: str) -> list[dict[str, str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))
