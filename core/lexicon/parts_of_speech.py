"""Dictionaries' many part-of-speech labels as Universal Dependencies tags."""

import re
from functools import lru_cache

NAMES = {
    "NOUN": "noun",
    "PROPN": "name",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PRON": "pronoun",
    "DET": "determiner",
    "NUM": "numeral",
    "ADP": "adposition",
    "CCONJ": "conjunction",
    "SCONJ": "subjunction",
    "PART": "particle",
    "INTJ": "interjection",
    "X": "other",
}

_LABELS = {
    "NOUN": "n s sb subst substantive substantiv substantiivi nimisõna nom сущ существительное",
    "PROPN": "prop proper np собст",
    "VERB": "v vb vt vi vblex vbser vbhaver vbmod vaux aux auxiliary verbi verbo verbe ger "
    "tegusõna глаг глагол",
    "ADJ": "a adjektiv adjektiivi adjetivo prc participle omadussõna прилаг прил прич",
    "ADV": "adverbi määrsõna preadv cnjadv descr ad нареч наречие",
    "PRON": "prn pro pronomen pronomini asesõna rel мест",
    "DET": "dem demonstrative art article predet qnt quantifier",
    "NUM": "number numeraali lukusana tallord räkneord arvsõna cardinal ordinal числ",
    "ADP": "po pr post postp postposition postpositio postposisjon prep preposition prepositio "
    "preposisjon kaassõna послел предл",
    "CCONJ": "cc conj konj konjunktio konjunksjon konjunktion sidesõna "
    "cnjcoo coordinating connective союз",
    "SCONJ": "cs cnjsub subordinating comp",
    "PART": "pcle ptcl partikkeli част",
    "INTJ": "i ij interj interjektio interjeksjon interjektion hüüdsõna межд",
    "X": "abbr abbreviation acr acron phrase proverb mwe pref prefix suf suffix affix character",
}
_TAGS = {
    label: tag
    for tag, labels in _LABELS.items()
    for label in (tag.lower(), NAMES[tag], *labels.split())
}


@lru_cache(maxsize=4096)
def pos_tag(label: str) -> str:
    """The tag for a label such as `N`, `v.tr` or `Transitive verb`, or "" if it is not known."""
    parts = re.findall(r"[^\W\d_]+", label.casefold())
    tags = [_TAGS[part] for part in parts if part in _TAGS]
    return "PROPN" if "PROPN" in tags else next(iter(tags), "")
