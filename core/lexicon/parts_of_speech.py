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
    "NOUN": "n s sb subst substantive substantiv substantiivi nimisõna nom сущ существительное "
    "nome nombre substantivo sustantivo substantif nomen nomina",
    "PROPN": "prop proper np propre próprio propio erisnimi собст",
    "VERB": "v vb vt vi vtr vintr vblex vbser vbhaver vbmod vaux aux auxiliary verbi verbo verbe "
    "verba ger tegusõna глаг глагол",
    "ADJ": "a adjektiv adjektiivi adjetivo adjectivo adjectif adjektiva prc participle omadussõna "
    "прилаг прил прилагательное прич",
    "ADV": "adverbi adverbe adverbio advérbio adverbia määrsõna preadv cnjadv descr ad нареч "
    "наречие",
    "PRON": "prn pro pronom pronome pronombre pronomen pronomini asesõna rel мест местоимение",
    "DET": "dem demonstrative art article predet qnt quantifier",
    "NUM": "number numeraali lukusana tallord räkneord arvsõna cardinal ordinal числ "
    "числительное numéral",
    "ADP": "po pr post postp postposition postpositio postposisjon prep preposition prepositio "
    "preposisjon préposition preposición preposição kaassõna послел предл",
    "CCONJ": "cc conj konj konjunktio konjunksjon konjunktion sidesõna "
    "conjonction conjunción conjunção "
    "cnjcoo coordinating connective союз",
    "SCONJ": "cs cnjsub subordinating comp",
    "PART": "pcle ptcl prt partikkeli partikel particule partícula част",
    "INTJ": "i ij int interj interjeição interjektio interjeksjon interjektion hüüdsõna межд",
    "X": "abbr abbreviation acr acron phrase proverb mwe pref prefix suf suffix affix character "
    "sfx pfx infix expr expression",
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
