"""Whether a label is plain English that can stand in a sentence, and which words it shares."""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files

from core.tables.labels.vocabulary import CACHED_LABELS

_MOST_WORDS = 14
_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = re.compile(r"the|of|in|for|and|by|to|on|at|per|an?|total|all|number")
_SHORT_FORMS = {"incl", "excl", "etc", "multi", "non", "pre"}
_AMERICAN = {"our": "or", r"is(?=e|at|ing)": "iz", r"re(?=s?$)": "er", "mme": "m", "ence": "ense"}
_RAW = re.compile(
    r"[“”:;_|=\[\]]|\. [A-Z]|\(.*\(|'s \w+ \(|\b[A-Z]{6,}\b|\b[A-Z]+\d{3,}|^\W|^\w+ \d\b"
    r"|\bn\.e\.c\b|\((?:[^ ()]+ ){8}"
)


@lru_cache(maxsize=CACHED_LABELS)
def is_english(text: str) -> bool:
    """Most of its words are in an English dictionary. Names and abbreviations do not count."""
    words = [word for word in re.findall(r"[^\W\d_]{3,}", text) if word[1:].islower()]
    words = [word for word in words if word.islower() or text.startswith(word)]
    unknown = sum(not _is_known(word.lower()) for word in words)
    return 3 * unknown < len(words) or not unknown


def is_plain(subject: str) -> bool:
    """Short, English and free of the codes and punctuation of a raw label."""
    return len(subject.split()) <= _MOST_WORDS and not _RAW.search(subject) and is_english(subject)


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


@lru_cache(maxsize=CACHED_LABELS)
def _is_known(word: str) -> bool:
    spellings = (
        word,
        word.removesuffix("s"),
        *(re.sub(british, us, word) for british, us in _AMERICAN.items()),
    )
    return word in _SHORT_FORMS or any(spelling.encode() in _dictionary() for spelling in spellings)


@cache
def _dictionary() -> frozenset[bytes]:
    """pyspellchecker's words. Its own loader would take five times as long."""
    packed = files("spellchecker").joinpath("resources/en.json.gz").read_bytes()
    return frozenset(gzip.decompress(packed).split(b'"')[1::2])
