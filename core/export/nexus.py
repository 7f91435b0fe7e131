"""A binary NEXUS matrix of cognate classes, for phylogenetic programs (Maddison et al. 1997)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.errors import KinwordError
from core.export.findings import Findings
from core.lexicon.languages import language_name
from core.text.spelling import search_key

_RESERVED = ("all", "begin", "end", "endblock", "matrix", "remainder")

Classes = dict[str, list[set[str]]]
"""For each concept, the languages that have a word in each of its cognate classes."""


def write_nexus(findings: Findings, path: Path) -> None:
    """A character for each cognate class of each concept, and a character set for each concept.

    A language with no word for a concept has `?`. A word in no set is a class of its own.
    Characters have no labels, since MrBayes refuses both commands that give them.
    """
    classes = _classes(findings)
    if not classes:
        raise KinwordError(
            "NEXUS needs words that came with concepts, and there are none. "
            "Import a CLDF or EDICTOR word list, or a table with a concept column."
        )
    listed = findings.lexicon.concepts.keys()
    alone = f"{len(listed - findings.set_numbers.keys())} of {len(listed)} words are in no set"
    comments = [re.sub(r"[\[\]']", "", line) for line in (*findings.acknowledgements(), alone)]
    lines = ["#NEXUS", *(f"[{line}]" for line in comments), *_data(classes), *_sets(classes)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _classes(findings: Findings) -> Classes:
    found: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for word, concepts in findings.lexicon.concepts.items():
        for concept in concepts:
            for number in findings.set_numbers.get(word, [-word]):
                found[concept][number].add(findings.lexicon.words[word].language)
    return {concept: list(classes.values()) for concept, classes in found.items()}


def _data(classes: Classes) -> Iterator[str]:
    attested = {concept: set().union(*own) for concept, own in classes.items()}
    languages = sorted(set().union(*attested.values()))
    yield "BEGIN DATA;"
    yield f"DIMENSIONS NTAX={len(languages)} NCHAR={sum(map(len, classes.values()))};"
    yield 'FORMAT DATATYPE=STANDARD MISSING=? GAP=- SYMBOLS="01";'
    yield "MATRIX"
    for code, taxon in zip(languages, _names(map(language_name, languages)), strict=True):
        states = (
            "?" if code not in attested[concept] else "1" if code in members else "0"
            for concept, own in classes.items()
            for members in own
        )
        yield f"{taxon:24} {''.join(states)}"
    yield ";\nEND;"


def _sets(classes: Classes) -> Iterator[str]:
    yield "BEGIN ASSUMPTIONS;"
    last = 0
    for name, own in zip(_names(classes), classes.values(), strict=True):
        yield f"CHARSET {name} = {last + 1}-{last + len(own)};"
        last += len(own)
    yield "END;"


def _names(texts: Iterable[str]) -> list[str]:
    """Distinct names in plain letters, which is all that some of the programs accept."""
    names: dict[str, str] = {}
    for number, text in enumerate(texts, start=1):
        plain = text if text.isascii() else search_key(text)
        name = "_".join(re.findall("[A-Za-z0-9]+", plain))[:60]
        name = name if name[:1].isalpha() else f"x{name}"
        name = f"{name}_" if name.lower() in _RESERVED else name
        while name.lower() in names:
            name = f"{name}x{number}"
        names[name.lower()] = name
    return list(names.values())
