"""Public word lists with known cognates (Álgu, UraLex, IE-CoR), to compare models on."""

import csv
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.cognates.scorer import Evidence, Label, Vocabulary
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.lexicon.entries import Word
from core.lexicon.languages import language_code, language_name
from core.progress import Steps
from kinword import catalogue
from kinword.home import data_folder

FINNIC_PAIRS = [("fin", "ekk"), ("izh", "fin"), ("izh", "krl"), ("fin", "sme")]
_FOLDERS = {"uralex": "uralex/cldf", "iecor": "iecor"}

Sets = dict[str, set[str]]
"""The cognate sets of each spelling."""
_TITLES = {"sami-algu": "Álgu", "uralex": "UraLex", "iecor": "IE-CoR"}


@dataclass(frozen=True, eq=False)
class WordLists:
    """Two languages without glosses. Each row of `cognates` is a row of `a` and a row of `b`."""

    a: Vocabulary
    b: Vocabulary
    cognates: NDArray[np.int32]

    @classmethod
    def of(cls, spellings: Mapping[str, Sequence[str]], cognates: ArrayLike) -> "WordLists":
        ids = count(1)
        a, b = (
            Vocabulary(code, [Word(next(ids), code, word, word) for word in words])
            for code, words in spellings.items()
        )
        return cls(a, b, np.array(cognates, np.int32).reshape(-1, 2))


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
    return WordLists.of({a: list(sets_a), b: list(sets_b)}, cognates)


def word_lists(source: str) -> dict[str, Sets]:
    """Each language's words under its name. The first variety with a code is under that too."""
    folder = data_folder() / _FOLDERS[source]
    if not (folder / "cognates.csv").exists():
        raise KinwordError(f"{source} is not downloaded. Run `kinword fetch {source}`.")
    return _read(folder)


@cache
def _read(folder: Path) -> dict[str, Sets]:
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


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        yield from csv.DictReader(stream)


@dataclass(frozen=True, slots=True)
class BenchmarkSet:
    """`source` is a data set of the catalogue. The words have no glosses."""

    source: str
    a: str
    b: str

    @property
    def key(self) -> str:
        return f"{self.source} {self.a} {self.b}"

    @property
    def title(self) -> str:
        names = (language_name(language_code(code)) for code in (self.a, self.b))
        return f"{_TITLES[self.source]}: {' and '.join(names)}"

    def evidence(self) -> Steps[Evidence]:
        yield from catalogue.download(self.source)
        is_algu = self.source == "sami-algu"
        lists = _algu(self.a, self.b) if is_algu else load_pair(self.source, self.a, self.b)
        a, b = lists.a.words, lists.b.words
        labels = [Label(a[i], b[j], Verdict.COGNATE) for i, j in lists.cognates.tolist()]
        return Evidence(lists.a, lists.b, labels)


BENCHMARK_SETS = {
    found.key: found
    for found in [
        *(BenchmarkSet("sami-algu", *p) for p in [("sme", "sms"), ("sma", "sme"), ("sma", "sms")]),
        *(BenchmarkSet("uralex", *pair) for pair in FINNIC_PAIRS),
        *(BenchmarkSet("iecor", *pair) for pair in [("spa", "por"), ("dan", "swe")]),
    ]
}


def _algu(a: str, b: str) -> WordLists:
    words, cognates = (
        json.loads((data_folder() / "sami-algu" / name).read_text(encoding="utf-8"))
        for name in ("sami_vocabs.json", "sami_cognates.json")
    )
    return WordLists.of({a: words[a], b: words[b]}, [pair[:2] for pair in cognates[f"{a}-{b}"]])
