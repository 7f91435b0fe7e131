"""Normalising spellings for identity and search, splitting them into graphemes, and romanising."""

import re
import unicodedata
from functools import cache
from typing import Any

import regex

MARK = "ʹ"
"""The one form of the apostrophe-like marks that keyboards and word processors mix up."""

_FIRST_MODIFIER = "\u02b0"  # The letters before it are Latin, whole, and like no others.
_MARKS = dict.fromkeys(map(ord, "´'’‘′ʼ`ˊ"), MARK)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"), "")
_UNIFIED = _MARKS | _INVISIBLE | dict.fromkeys(map(ord, "‐‑"), "-")
_TO_UNIFY = re.compile(f"[{''.join(map(chr, _UNIFIED))}]")

# Sami dictionaries add these as aids to pronunciation. In Yoruba, say, ẹ is a letter of its own.
_READING_AIDS = str.maketrans({"ẹ": "e", "Ẹ": "E", "ạ": "a", "ˈ": ""})
_WITH_READING_AIDS = frozenset({"sms", "smn", "sme"})

_LATIN_HOMOGLYPHS = "acehijopsxyäëïöABCEHIJKMOPTXÄÖ"
_CYRILLIC_HOMOGLYPHS = "асеһіјорѕхуӓёїӧАВСЕНІЈКМОРТХӒӦ"
_TO_LATIN = str.maketrans(_CYRILLIC_HOMOGLYPHS, _LATIN_HOMOGLYPHS)
_TO_CYRILLIC = str.maketrans(_LATIN_HOMOGLYPHS, _CYRILLIC_HOMOGLYPHS)
_LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]")
_CYRILLIC = re.compile("[Ѐ-ԯ]")
_WORD_PART = re.compile(r"[^\s-]+")

_PLAIN = str.maketrans("đðŋŧǥʒøæłıӆӎӊӈҏҍҋ", "ddntgzoaliлмннрьи", MARK + "ˈˌː")
_ACCENTS = re.compile("[\u0300-\u036f]")
_GRAPHEME = regex.compile(r"\X")


def unify(headword: str, language: str = "") -> str:
    """The spelling that identifies a word: NFC, with look-alike marks and letters made one.

    Marks that tell words apart stay, so Skolt `lett` and `leʹtt` differ. Give the language
    where it is known: in Sami, `kuẹʹll` is `kueʹll`.
    """
    if headword.isalpha() and max(headword) < _FIRST_MODIFIER:
        return headword
    unified = headword.translate(_UNIFIED) if _TO_UNIFY.search(headword) else headword
    spelling = unicodedata.normalize("NFC", " ".join(unified.split()))
    if _CYRILLIC.search(spelling) and _LATIN.search(spelling):
        spelling = _WORD_PART.sub(lambda part: _in_one_script(part[0]), spelling)
    return spelling.translate(_READING_AIDS) if language in _WITH_READING_AIDS else spelling


def search_key(text: str) -> str:
    """The text as it is typed without special letters: `Áhkku` is `ahkku`, `kueʹll` is `kuell`."""
    if text.isascii() and "'" not in text and "`" not in text:
        return " ".join(text.lower().split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", unify(text).casefold()))
    return bare if bare.isascii() else bare.translate(_PLAIN)


def letters(spelling: str) -> list[str]:
    """The graphemes. Kildin `о̄` is one letter, though it is two characters even in NFC."""
    return list(spelling) if max(spelling, default="") < "\u0300" else _GRAPHEME.findall(spelling)


def stray_letters(headword: str) -> list[str]:
    """Cyrillic letters that pass for Latin ones in a Latin word, or the other way round."""
    if not _CYRILLIC.search(headword):
        return []
    return [letter for part in _WORD_PART.findall(headword) for letter in _minority(part)]


def _minority(word: str) -> list[str]:
    """The letters of the word's minority script, if each has a homoglyph in the other script."""
    latin, cyrillic = _LATIN.findall(word), _CYRILLIC.findall(word)
    scripts = ((cyrillic, _CYRILLIC_HOMOGLYPHS), (latin, _LATIN_HOMOGLYPHS))
    disguised = (found for found, homoglyphs in scripts if set(found) <= set(homoglyphs))
    return min(disguised, key=len, default=[])


def _in_one_script(word: str) -> str:
    strays = _minority(word)
    if not strays:
        return word
    return word.translate(_TO_LATIN if _CYRILLIC.match(strays[0]) else _TO_CYRILLIC)


def romanise(text: str) -> str:
    """Text of any script in Latin letters, by uroman (Hermjakob et al. 2018).

    The first call takes seconds, so callers ask only for scripts that they cannot read.
    """
    return str(_romaniser().romanize_string(text))


@cache
def _romaniser() -> Any:
    from uroman import Uroman

    return Uroman(cache_size=1 << 16)
