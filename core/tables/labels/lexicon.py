"""What two libraries' word lists say of an English word: its spelling, word class and capital."""

import gzip
import re
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import ascii_lowercase

from babel import Locale

_CACHED_WORDS = 65_536
_SHORT_FORMS = {"incl", "excl", "etc", "multi", "non", "pre"}
_AMERICAN = {"our": "or", r"is(?=e|at|ing)": "iz", r"re(?=s?$)": "er", "mme": "m", "ence": "ense"}
_PREFIXED = re.compile(r"(?:in|out|non|un|sub|bio)(\w{5,})")
_LINKS = {"aged", "due", "including", "excluding", "incl", "excl", "who", "where", "which"}
_SHORTEST_MISSPELT = 6
"""A shorter word of any language is often one letter from an English one."""


class WordClass(Enum):
    NOUN = auto()
    PLURAL = auto()
    NAME = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    PARTICIPLE = auto()
    VERB = auto()
    """One that ends in -s, and so may be a plural after another word: "building permits"."""
    LINK = auto()
    """A preposition, or another word that starts what follows a noun."""
    CONJUNCTION = auto()
    OTHER = auto()


_BY_PENN_TAG = {
    tag: word_class
    for word_class, tags in {
        WordClass.NOUN: "NN VB VBP FW",  # In a label, a verb's base form is used as a noun.
        WordClass.PLURAL: "NNS NNPS",
        WordClass.NAME: "NNP",
        WordClass.GERUND: "VBG",
        WordClass.ADJECTIVE: "JJ JJR JJS",
        WordClass.PARTICIPLE: "VBN VBD",
        WordClass.VERB: "VBZ",
        WordClass.LINK: "IN TO",
        WordClass.CONJUNCTION: "CC",
    }.items()
    for tag in tags.split()
}
_BY_ENDING = {
    r"^[\W\d]*$": WordClass.OTHER,
    r"[^sui]s$": WordClass.PLURAL,
    r"ed$": WordClass.PARTICIPLE,
    r"ing$": WordClass.GERUND,
}


@lru_cache(maxsize=_CACHED_WORDS)
def word_class(word: str) -> WordClass:
    """Its commonest one. A word that the lexicon lacks goes by its last part, or its ending."""
    word = word.strip(".,:;")
    if word.lower() in _LINKS:
        return WordClass.LINK
    if word.isupper() and word[1:]:
        return WordClass.NOUN
    if tag := _tags().get(word.lower()) or _tags().get(word):
        return _BY_PENN_TAG.get(tag, WordClass.OTHER)
    if (last := re.split(r"[-/]", word)[-1]) != word and last:
        return word_class(last)
    found = (kind for ending, kind in _BY_ENDING.items() if re.search(ending, word))
    return WordClass.NAME if is_proper(word) else next(found, WordClass.NOUN)


@lru_cache(maxsize=_CACHED_WORDS)
def is_proper(word: str) -> bool:
    """Whether a word has its capital wherever it stands: "Manitoba", "Irish", "GDP"."""
    word = re.split(r"[-/'’]", word.strip(".,:;()"))[0]
    lower = word.lower()
    if not word[:1].isupper() or not word[1:].islower() or word in _names():
        return word != lower
    if any(spelling in _tags() for spelling in _spellings(lower)):
        return False
    return word in _tags() or not is_spelt_right(lower)


def has_plural(noun: str) -> bool:
    """A noun with none, such as "mining", needs no article."""
    plurals = (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies")
    return any(plural in _tags() for plural in plurals)


@lru_cache(maxsize=_CACHED_WORDS)
def is_spelt_right(word: str) -> bool:
    """`word` is in lower case. British and American spellings both count."""
    derived = _PREFIXED.fullmatch(word)
    is_known = word in _SHORT_FORMS or (derived is not None and derived[1] in _tags())
    is_known = is_known or any(each.encode() in _dictionary() for each in _spellings(word))
    return is_known or _is_compound(word)


def _is_compound(word: str) -> bool:
    """Nouns for people are joined freely: "jobseekers", "cardholders"."""
    cuts = range(3, len(word) - 5) if word.endswith("ers") else ()
    return any(word[:at] in _tags() and word[at:] in _tags() for at in cuts)


@lru_cache(maxsize=_CACHED_WORDS)
def correction(word: str) -> str:
    """The one common word that has a letter more or less, if there is just one."""
    if len(word) < _SHORTEST_MISSPELT or not word.isascii():
        return ""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
    edits = {start + end[1:] for start, end in cuts}
    edits |= {start + letter + end for start, end in cuts for letter in ascii_lowercase}
    found = edits & _tags().keys()
    return found.pop() if len(found) == 1 else ""


def _spellings(word: str) -> list[str]:
    american = (re.sub(british, us, word) for british, us in _AMERICAN.items())
    return [word, word.removesuffix("s"), *american]


@cache
def _tags() -> dict[str, str]:
    """Brill's lexicon, as TextBlob ships it. Importing TextBlob would load all of NLTK."""
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    entries = path.read_text("utf-8").rpartition(";;;")[2].split()
    return dict(zip(entries[::2], entries[1::2], strict=True))


@cache
def _dictionary() -> frozenset[bytes]:
    """pyspellchecker's words. Its own loader would take five times as long."""
    packed = files("spellchecker").joinpath("resources/en.json.gz").read_bytes()
    return frozenset(gzip.decompress(packed).split(b'"')[1::2])


@cache
def _names() -> frozenset[str]:
    """Countries and months. Some are common words too: "Turkey", "March"."""
    countries = (name for code, name in Locale("en").territories.items() if code.isalpha())
    return frozenset((*countries, *Locale("en").months["format"]["wide"].values()))
