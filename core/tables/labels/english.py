"""Whether a label is English, and which words it shares with another."""

import re
from functools import lru_cache

from core.tables.labels.lexicon import correction, is_spelt_right
from core.tables.labels.vocabulary import CACHED_LABELS

_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = re.compile(r"the|of|in|for|and|by|to|on|at|per|an?|total|all|number")


@lru_cache(maxsize=CACHED_LABELS)
def is_english(text: str) -> bool:
    """Most of its words are in an English dictionary. Names and abbreviations do not count."""
    words = _common_words(respelt(text))
    unknown = sum(not (word.isascii() and is_spelt_right(word.lower())) for word in words)
    return 3 * unknown < len(words) or not unknown


@lru_cache(maxsize=CACHED_LABELS)
def respelt(text: str) -> str:
    """With its slip mended, if one word is a letter away from English and the others are so."""
    words = _common_words(text)
    unknown = [word for word in words if not is_spelt_right(word.lower())]
    right = correction(unknown[0].lower()) if len(unknown) == 1 < len(words) else ""
    return text.replace(unknown[0], unknown[0][0] + right[1:]) if right else text


def _common_words(text: str) -> list[str]:
    words = (word for word in re.findall(r"[^\W\d_]{3,}", text) if word[1:].islower())
    return [word for word in words if word.islower() or text.startswith(word)]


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
    return re.search(r" and (?!over|older|under|above)|, ", topic) is not None
