"""Laying out a paradigm: cases or persons down the side, and numbers across the top."""

from collections.abc import Mapping

from core.forms.tags import Tags, part_of_speech, split_tags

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
