"""UniMorph's tags, such as N;GEN;PL, and the order of a paradigm's cells.

The order and letter case of a cell's tags do not matter.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

import regex

Tags = frozenset[str]

PARTS_OF_SPEECH = {
    "N": "NOUN",
    "PROPN": "PROPN",
    "ADJ": "ADJ",
    "V": "VERB",
    "PRO": "PRON",
    "NUM": "NUM",
    "ADV": "ADV",
    "DET": "DET",
    "ADP": "ADP",
}
"""UniMorph's parts of speech, with their names in Universal Dependencies."""

NUMBERS = ("SG", "DU", "PL")
_ORDER = (
    # The later a tag's group, the faster it changes down the page.
    "NFIN INF V.NFIN V.MSDR V.CVB V.PTCP",
    "ACT MID PASS",
    "IND COND POT SBJV IMP",
    "PRF",
    "PRS PST FUT",
    "IPFV PFV PROG HAB",
    "POS NEG",
    "CMPR SPRL",
    "NDEF INDF DEF",
    "MASC FEM NEUT",
    "1 2 3",
    "NOM GEN ACC PRT DAT IN+ALL IN+ESS IN+ABL AT+ALL AT+ESS AT+ABL LOC ABL INS COM PRIV ESS FRML "
    "TRANS TERM PROL VOC",
)
_RANKS = [{tag: rank for rank, tag in enumerate(group.split(), start=1)} for group in _ORDER]
_NAMES = """
    A:ADJ PRON:PRO NOUN:N VERB:V ADJECTIVE:ADJ SINGULAR:SG DUAL:DU PLURAL:PL NOMINATIVE:NOM
    GENITIVE:GEN ACCUSATIVE:ACC PARTITIVE:PRT DATIVE:DAT ILLATIVE:IN+ALL INESSIVE:IN+ESS
    ELATIVE:IN+ABL ALLATIVE:AT+ALL ADESSIVE:AT+ESS ABLATIVE:ABL LOCATIVE:LOC INSTRUMENTAL:INS
    COMITATIVE:COM ABESSIVE:PRIV ESSIVE:ESS TRANSLATIVE:TRANS VOCATIVE:VOC INFINITIVE:NFIN
    PRESENT:PRS PAST:PST FUTURE:FUT IMPERATIVE:IMP CONDITIONAL:COND
"""
_STANDARD = dict(pair.split(":") for pair in _NAMES.split())
STANDARD_TAGS = frozenset({*PARTS_OF_SPEECH, *NUMBERS, *" ".join(_ORDER).split()} - {*"123"})
_TAG = regex.compile(r"(?:(\((?:[^()]|(?1))*\))|[^;,\s])+")


@lru_cache(maxsize=1 << 14)
def parse_tags(text: str) -> Tags:
    return frozenset(split_tags(text))


def split_tags(text: str) -> list[str]:
    """UniMorph 4's `NOM(1,SG)` is one tag. Giella's `N+Sg+Gen` and `Sg.Nom` are several."""
    tags = [re.sub(r"[;,\s]+", ",", found[0]) for found in _TAG.finditer(text.upper())]
    if len(tags) == 1 and tags[0] not in STANDARD_TAGS and "(" not in text:
        parts = [_STANDARD.get(part, part) for part in re.split("[+.]", tags[0]) if part]
        return tags if STANDARD_TAGS.isdisjoint(parts) else parts
    return tags if ";" in text else [_STANDARD.get(tag, tag) for tag in tags]


def tags_key(tags: Tags) -> str:
    return ";".join(sorted(tags))


@lru_cache(maxsize=1 << 14)
def part_of_speech(tags: Tags) -> str:
    """Participles and the like (V.PTCP) belong to the verb. Empty if no tag names one."""
    heads = {tag.partition(".")[0] for tag in tags}
    return next((name for name in PARTS_OF_SPEECH if name in heads), "")


@lru_cache(maxsize=1 << 14)
def inflection_of(tags: Tags) -> Tags:
    """Without the part of speech, since nouns and adjectives often share their endings."""
    return tags.difference(PARTS_OF_SPEECH)


@lru_cache(maxsize=1 << 14)
def with_parts(tags: Tags) -> Tags:
    """Adds the parts of compound tags, so that IN+ABL has something in common with AT+ABL."""
    compounds = (tag for tag in tags if "+" in tag or "/" in tag)
    return tags | {f"~{part}" for tag in compounds for part in re.split("[+/]", tag)}


def paradigm_cells(texts: Mapping[Tags, str], pos: str) -> list[str]:
    """The tags of each cell of a part of speech, in a grammar's order and as the user writes them.

    A row that the examples have in one number is given the others too.
    """
    own = {tags: text for tags, text in texts.items() if part_of_speech(tags) == pos}
    numbers = [number for number in NUMBERS if any(number in tags for tags in own)]
    cells = dict(own)
    for tags, text in own.items():
        for number in numbers if number_of(tags) else ():
            words = (number if tag == number_of(tags) else tag for tag in split_tags(text))
            cells.setdefault(row_of(tags) | {number}, ";".join(words))
    return [cells[tags] for tags in sorted(cells, key=_place)]


def number_of(tags: Tags) -> str:
    """Empty unless the tags have just one number."""
    numbers = tags.intersection(NUMBERS)
    return min(numbers) if len(numbers) == 1 else ""


def row_of(tags: Tags) -> Tags:
    return tags - {number_of(tags)}


def _place(tags: Tags) -> tuple[list[int], list[str], int]:
    ranks = [max(group.get(tag, 0) for tag in tags) for group in _RANKS]
    return ranks, sorted(row_of(tags)), ("", *NUMBERS).index(number_of(tags))
