"""UraLex and IE-CoR: word lists with experts' cognate sets, as pairs of vocabularies."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.cognates.scorer import Vocabulary
from core.errors import KinwordError
from core.lexicon.entries import Word
from kinword.home import data_folder

FINNIC_PAIRS = [("fin", "ekk"), ("izh", "fin"), ("izh", "krl"), ("fin", "sme")]
_FOLDERS = {"uralex": "uralex/cldf", "iecor": "iecor"}

Sets = dict[str, set[str]]
"""The cognate sets of each spelling."""


@dataclass(frozen=True, eq=False)
class WordLists:
    """Two languages without glosses. Each row of `cognates` is a row of `a` and a row of `b`."""

    a: Vocabulary
    b: Vocabulary
    cognates: NDArray[np.int32]


def load_pair(source: str, a: str, b: str) -> WordLists:
    """`source` is "uralex" or "iecor". A language is an ISO 639-3 code, or its name there."""
    lists = word_lists(source)
    sets_a, sets_b = lists[a], lists[b]
    cognates = [
        (row_a, row_b)
        for row_a, first in enumerate(sets_a.values())
        for row_b, second in enumerate(sets_b.values())
        if not first.isdisjoint(second)
    ]
    return WordLists(
        _vocabulary(a, sets_a, first_id=1),
        _vocabulary(b, sets_b, first_id=1 + len(sets_a)),
        np.array(cognates, np.int32).reshape(-1, 2),
    )


@cache
def word_lists(source: str) -> dict[str, Sets]:
    """Each language's words under its name. The first variety with a code is under that too."""
    folder = data_folder() / _FOLDERS[source]
    if not (folder / "cognates.csv").exists():
        raise KinwordError(f"{source} is not downloaded. Run `kinword fetch {source}`.")
    sets_of_form = defaultdict(set)
    for row in _rows(folder / "cognates.csv"):
        sets_of_form[row["Form_ID"]].add(row["Cognateset_ID"])
    words: dict[str, Sets] = defaultdict(lambda: defaultdict(set))
    for row in _rows(folder / "forms.csv"):
        if spelling := _first_variant(row["Form"]):
            words[row["Language_ID"]][spelling] |= sets_of_form[row["ID"]]
    lists: dict[str, Sets] = {}
    for row in _rows(folder / "languages.csv"):
        lists[row["Name"]] = dict(words[row["ID"]])
        lists.setdefault(row["ISO639P3code"] or row["Name"], lists[row["Name"]])
    return lists


def _first_variant(form: str) -> str:
    first = re.split(r"[~,/;<]", re.sub(r"\[.*?\]|[()*?]|etc\.", "", form))[0]
    return unicodedata.normalize("NFC", first.strip(" -").lower())


def _vocabulary(language: str, sets: Sets, *, first_id: int) -> Vocabulary:
    words = [Word(first_id + row, language, word, word) for row, word in enumerate(sets)]
    return Vocabulary(language, words)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        yield from csv.DictReader(stream)
