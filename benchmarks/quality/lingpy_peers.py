"""LingPy's SCA and LexStat (List 2012) as scorers, to compare with. Scores are cached on disk.

A score is one minus LingPy's normalised distance, with its defaults for cognate search.
"""

import io
import logging
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from lingpy import LexStat, ipa2tokens, prosodic_string, prosodic_weights, rc, tokens2class
from lingpy.algorithm import calign

from benchmarks.cache import cached_on_disk
from benchmarks.data.ipa import to_ipa
from core.cognates.baselines.search import SpellingComparison, highest
from core.cognates.baselines.string_metrics import FixedScorer
from core.cognates.scorer import Probabilities, Rows

logging.getLogger("lingpy").setLevel(logging.ERROR)

Words = tuple[str, ...]
"""Words as IPA segments with spaces between them."""
Synonyms = tuple[tuple[str, str], ...]
"""Pairs of a word of each language, which LexStat takes for one concept's words."""
_PERMUTATIONS = 1000
# LexStat's memory grows with the square of its list.
_MOST_WORDS = 500


class Peer(FixedScorer):
    """SCA, or LexStat if it is given `synonyms` (as spellings) to learn correspondences from.

    `segments` has the experts' IPA segments of a spelling. Others go through `to_ipa`.
    """

    def __init__(
        self, synonyms: Sequence[tuple[str, str]] = (), segments: Mapping[str, str] | None = None
    ) -> None:
        self._segments = segments or {}
        self._synonyms = tuple((self._segmented(x), self._segmented(y)) for x, y in synonyms)

    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison:
        words_a, words_b = (tuple(map(self._segmented, side)) for side in (a, b))
        return _Alignments(words_a, words_b, self._synonyms)

    def _segmented(self, spelling: str) -> str:
        return self._segments.get(spelling) or _from_spelling(spelling)


@dataclass(frozen=True, eq=False)
class _Alignments:
    a: Words
    b: Words
    synonyms: Synonyms

    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities:
        rows = np.stack([rows_a, rows_b], axis=1).astype(np.int32)
        return _similarities(self.a, self.b, self.synonyms, rows)

    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        size = len(self.b if from_a else self.a)
        sides = np.repeat(rows, size), np.tile(np.arange(size), len(rows))
        return highest(self.pairs(*sides[:: 1 if from_a else -1]).reshape(-1, size), top)


@cached_on_disk
def _similarities(a: Words, b: Words, synonyms: Synonyms, pairs: Rows) -> Probabilities:
    distance = _lexstat(a, b, synonyms) if synonyms else _sca
    return np.array([1 - distance(a[i], b[j]) for i, j in pairs.tolist()], np.float32)


def _sca(a: str, b: str) -> float:
    return _distance(_sounds(a), _sounds(b), -2, rc("sca").scorer)


@lru_cache(maxsize=1)
def _lexstat(a: Words, b: Words, synonyms: Synonyms) -> Callable[[str, str], float]:
    """Other words join the synonyms, each alone, so that LexStat knows every sound."""
    rows = [
        [language, f"shared {n}", word.split()]
        for n, pair in enumerate(synonyms)
        for language, word in zip("ab", pair, strict=True)
    ]
    for language, words in zip("ab", (a, b), strict=True):
        rows += [[language, f"only {language}", word.split()] for word in _sample(words)]
    random.seed(0)
    with redirect_stderr(io.StringIO()):
        model = LexStat(dict(enumerate([["doculect", "concept", "tokens"], *rows])))
        model.get_scorer(runs=_PERMUTATIONS)

    @cache
    def sounds(word: str, own: int, other: int) -> tuple[list[str], list[float], str]:
        classes, _, prosody = _sounds(word)
        places = (model._transform[place] for place in prosody)
        named = [f"{own}.{sound}.{place}" for sound, place in zip(classes, places, strict=True)]
        return named, [model.cscorer[f"{other}.X.-", sound] for sound in named], prosody

    return lambda x, y: _distance(sounds(x, 1, 2), sounds(y, 2, 1), 1, model.cscorer)


def _sample(words: Words) -> list[str]:
    """Words evenly spread over the list, and one for each sound class in each prosodic place."""
    examples = {sound: word for word in words for sound in zip(*_sounds(word)[::2], strict=True)}
    return list(dict.fromkeys([*words[:: len(words) // _MOST_WORDS + 1], *examples.values()]))


def _distance(a: tuple, b: tuple, gap_penalty: int, scorer: object) -> float:
    """Each word is its sound classes, their gap weights and its prosodic string."""
    columns = (column for both in zip(a, b, strict=True) for column in both)
    try:
        return calign.align_pair(*columns, gap_penalty, 0.5, 0.3, scorer, "overlap", "_T", 1)[2]
    except ZeroDivisionError:  # LingPy's own clustering also takes these for unrelated.
        return 100.0


@cache
def _sounds(word: str) -> tuple[list[str], list[float], str]:
    prosody = prosodic_string(word.split())
    return tokens2class(word.split(), rc("sca")), prosodic_weights(prosody), prosody


@cache
def _from_spelling(spelling: str) -> str:
    known = rc("sca").converter
    return " ".join(ipa2tokens("".join(c for c in to_ipa(spelling) if c in known) or "ə"))
