"""The thesis's Sami test data: three word lists, and cognate pairs from the Álgu database."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from core.cognates.scorer import Evidence, Label, Vocabulary
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.io.files import File
from core.lexicon.entries import Gloss, Word
from core.lexicon.reading import read_dictionary
from core.text.spelling import unify
from kinword.home import data_folder

LANGUAGES = ("sma", "sme", "sms")
LANGUAGE_PAIRS = list(combinations(LANGUAGES, 2))
_IDS_A_LANGUAGE = 100_000
_DICTIONARIES = {
    "sma": ["dict-sma-mul/*.xml"],
    "sme": ["dict-sme-nob/*.xml", "dict-sme-fin/*.xml"],
    "sms": ["dict-sms-mul/*.xml", "lang-sms/*.lexc"],
}
_GLOSS_LANGUAGES = {"fin", "nob", "swe", "eng", "rus"}

Pairs = dict[tuple[str, str], NDArray[np.int32]]
"""For each pair of languages, its cognates: a row of the first and a row of the second."""


@dataclass(frozen=True, eq=False)
class Split:
    """Cognates to take labels from, and cognates to measure on. They share no word."""

    train: Pairs
    test: Pairs

    def sample(self, count: int, *, seed: int = 0) -> Pairs:
        """`count` training pairs over the three pairs of languages together."""
        every = [(key, row) for key, rows in self.train.items() for row in range(len(rows))]
        chosen = random.Random(seed).sample(every, min(count, len(every)))
        return {key: rows[[n for k, n in chosen if k == key]] for key, rows in self.train.items()}


def split(part: Literal["dev", "test"] = "test", *, seed: int = 0) -> Split:
    """By connected component: 40% are "test". "dev" measures on half of the other 60%."""
    size = len(LANGUAGES) * _IDS_A_LANGUAGE
    ids = {key: rows + [_first_id(code) for code in key] for key, rows in cognates().items()}
    links = np.concatenate(list(ids.values()))
    _, component = connected_components(coo_array((np.ones(len(links)), links.T), (size, size)))
    draw = np.random.default_rng(seed).random(size)[component]
    start, stop = (0.6, 1.0) if part == "test" else (0.3, 0.6)
    train, test = draw < start, (start <= draw) & (draw < stop)
    return Split(
        {key: rows[train[ids[key][:, 0]]] for key, rows in cognates().items()},
        {key: rows[test[ids[key][:, 0]]] for key, rows in cognates().items()},
    )


@cache
def cognates() -> Pairs:
    listed = _read("sami_cognates.json")
    return {
        (a, b): np.unique(np.array([pair[:2] for pair in listed[f"{a}-{b}"]], np.int32), axis=0)
        for a, b in LANGUAGE_PAIRS
    }


@cache
def vocabularies(*, glosses: bool = False) -> dict[str, Vocabulary]:
    """The word lists, bare or with the dictionaries' glosses and parts of speech."""
    listed, found = _read("sami_vocabs.json"), {}
    for code in LANGUAGES:
        words = [
            Word(_first_id(code) + row, code, word, unify(word, code))
            for row, word in enumerate(listed[code])
        ]
        found[code] = Vocabulary(code, list(_glossed(words, code)) if glosses else words)
    return found


def evidence(words: dict[str, Vocabulary], a: str, b: str, confirmed: Pairs) -> Evidence:
    labels = [
        Label(words[x].words[i], words[y].words[j], Verdict.COGNATE)
        for (x, y), rows in confirmed.items()
        for i, j in rows
    ]
    others = [words[code] for code in LANGUAGES if code not in (a, b)]
    return Evidence(words[a], words[b], labels, others)


def random_pairs(
    key: tuple[str, str], positives: NDArray[np.int32], *, same_length: bool = False, seed: int = 0
) -> NDArray[np.int32]:
    """99 pairs for each cognate pair, none a known cognate, of any length or of its lengths."""
    generator, sides = np.random.default_rng(seed), []
    for code, rows in zip(key, positives.T, strict=True):
        lengths = (
            np.array([len(word.spelling) for word in vocabularies()[code].words]) * same_length
        )
        order, wanted = np.argsort(lengths, kind="stable"), np.repeat(lengths[rows], 99)
        low, high = (np.searchsorted(lengths[order], wanted, side) for side in ("left", "right"))
        sides.append(order[generator.integers(low, high)])
    pairs = np.stack(sides, axis=1)
    known = np.isin(pairs @ [_IDS_A_LANGUAGE, 1], cognates()[key] @ [_IDS_A_LANGUAGE, 1])
    return pairs[~known].astype(np.int32)


def _glossed(words: list[Word], language: str) -> Iterator[Word]:
    """Only translations into languages other than Sami are taken: no etymologies."""
    paths = sorted(path for name in _DICTIONARIES[language] for path in data_folder().glob(name))
    entries = defaultdict(list)
    for entry in read_dictionary([File.read(path) for path in paths], language=language).entries:
        entries[_unmarked(entry.headword, language)].append(entry)
    for word in words:
        matched, senses = entries[_unmarked(word.headword, language)], {}
        # Only the lexc file leaves the language of its glosses, Finnish, unsaid.
        glosses = {
            (gloss.text, gloss.language or "fin"): senses.setdefault((n, gloss.sense), len(senses))
            for n, entry in enumerate(matched)
            for gloss in entry.glosses
            if gloss.language in _GLOSS_LANGUAGES
            or (not gloss.language and entry.place.count(".lexc"))
        }
        parts = {entry.pos for entry in matched} - {""}
        yield replace(
            word,
            pos=parts.pop() if len(parts) == 1 else "",
            glosses=tuple(Gloss(*key, sense) for key, sense in glosses.items()),
        )


def _unmarked(headword: str, language: str) -> str:
    """The thesis's words lack the Skolt palatalisation mark."""
    return unify(headword, language).replace("ʹ", "").lower()


def _first_id(language: str) -> int:
    return 1 + LANGUAGES.index(language) * _IDS_A_LANGUAGE


def _read(name: str) -> dict:
    path = data_folder() / "sami-algu" / name
    if not path.exists():
        raise KinwordError("The Álgu data is not downloaded. Run `kinword fetch sami-algu`.")
    return json.loads(path.read_text(encoding="utf-8"))
