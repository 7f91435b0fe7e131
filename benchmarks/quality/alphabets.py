"""Kinword's alphabetical order against ICU's, on the headwords of real dictionaries.

It needs PyICU. Only the letters are compared, and spaces and punctuation are ignored in both.
"""

from itertools import pairwise

import icu

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header, print_row
from core.etymology.publication.alphabets import alphabet_of
from core.lexicon.languages import language_name, language_tag
from db.lexicon import words
from kinword.home import open_store

DICTIONARIES = {
    "sme": "dict-sme-nob",
    "smn": "dict-smn-fin",
    "fin": "dict-fin-nob",
    "est": "dict-est-nob",
    "myv": "dict-myv-mul",
}


def compare(language: str) -> None:
    spellings = {word.spelling for word in words.words(open_store(), language)}
    ordered = sorted(spellings, key=alphabet_of(language).key)
    collator = icu.Collator.createInstance(icu.Locale(language_tag(language)))
    collator.setStrength(icu.Collator.PRIMARY)
    collator.setAttribute(icu.UCollAttribute.ALTERNATE_HANDLING, icu.UCollAttributeValue.SHIFTED)
    other = [f"{a}, {b}" for a, b in pairwise(ordered) if collator.compare(a, b) > 0]
    print_row(language_name(language), f"{len(ordered):,}", len(other), "; ".join(other[:5]))


if __name__ == "__main__":
    print_header("Language", "Headwords", "Neighbours that ICU swaps", "Examples")
    with fresh_home():
        kinword("fetch", *DICTIONARIES.values())
        for code in DICTIONARIES:
            compare(code)
