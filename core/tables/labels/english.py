"""Whether a label is English, and which words it shares with another."""

import re
from functools import lru_cache

from core.tables.labels.lexicon import correction, is_spelt_right
from core.tables.labels.vocabulary import CACHED_LABELS

_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
_FUNCTION_WORDS = re.compile(r"the|of|in|for|and|by|to|on|at|per|an?|total|all|number")


def is_english(text: str) -> bool:
    """Most of its words are in an English dictionary. Names and abbreviations do not count."""
    count, unknown = _unknown_words(text)
    return 3 * len(unknown) < count or not unknown or respelt(text) != text


def respelt(text: str) -> str:
    """With its slip mended, if one word is a letter away from English and the others are so."""
    count, unknown = _unknown_words(text)
    right = correction(unknown[0].lower()) if len(unknown) == 1 < count else ""
    return text.replace(unknown[0], unknown[0][0] + right[1:]) if right else text


@lru_cache(maxsize=CACHED_LABELS)
def _unknown_words(text: str) -> tuple[int, tuple[str, ...]]:
    """How many of its words are no names, and those of them that the dictionary lacks."""
    words = [word for word in _LONG_WORD.findall(text) if word[1:].islower()]
    if re.fullmatch(r"[A-Z][a-z]+ (?:coefficient|index|ratio)", text):  # Named after someone.
        return 1, ()
    words = [word for word in words if word.islower() or text.startswith(word)]
    return len(words), tuple(w for w in words if not (w.isascii() and is_spelt_right(w.lower())))


def repeats_a_word(subject: str) -> bool:
    """It is the mark of labels that were cut or joined in the wrong place."""
    words = [stem for word in _WORD.findall(subject.casefold()) if (stem := _stem(word)).isalpha()]
    return len(set(words)) < len(words)


@lru_cache(maxsize=CACHED_LABELS)
def content_words(text: str) -> frozenset[str]:
    """In lower case and in the singular, for comparing labels."""
    return frozenset(filter(None, map(_stem, _WORD.findall(text.casefold()))))


@lru_cache(maxsize=CACHED_LABELS)
def _stem(word: str) -> str:
    return "" if _FUNCTION_WORDS.fullmatch(word) else re.sub(r"(?<=..)(?:ies|y|s)$", "", word)


def is_list(topic: str) -> bool:
    """Whether a title names several things, as "Revenue and expenditure" does."""
    return re.search(r" and (?!over|older|under|above)|, ", topic.lower()) is not None
