"""LingPy's sound-class alignment (SCA, List 2012) as a scorer, to compare with."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from lingpy import ipa2tokens, prosodic_string, prosodic_weights, rc, tokens2class
from lingpy.algorithm import calign

from benchmarks.data.ipa import to_ipa
from core.cognates.baselines.search import SpellingComparison, highest
from core.cognates.baselines.string_metrics import FixedScorer
from core.cognates.scorer import Probabilities, Rows

logging.getLogger("lingpy").setLevel(logging.ERROR)


@dataclass(frozen=True, slots=True)
class Sounds:
    classes: list[str]
    weights: list[float]
    prosody: str


class Sca(FixedScorer):
    """Scores are one minus LingPy's normalised distance, with its defaults for cognate search."""

    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison:
        return _Alignments(a, b)


@dataclass(frozen=True, eq=False)
class _Alignments:
    a: Sequence[str]
    b: Sequence[str]

    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities:
        pairs = zip(rows_a.tolist(), rows_b.tolist(), strict=True)
        return np.array([similarity(self.a[i], self.b[j]) for i, j in pairs], np.float32)

    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        asked, others = (self.a, self.b) if from_a else (self.b, self.a)
        table = [[similarity(asked[row], other) for other in others] for row in rows]
        return highest(np.array(table, np.float32), top)


def similarity(word_a: str, word_b: str) -> float:
    a, b = _sounds(word_a), _sounds(word_b)
    *_, distance = calign.align_pair(
        *(a.classes, b.classes, a.weights, b.weights, a.prosody, b.prosody),
        gop=-2,
        scale=0.5,
        factor=0.3,
        scorer=rc("sca").scorer,
        mode="overlap",
        restricted_chars="_T",
        distance=1,
    )
    return 1 - distance


@cache
def _sounds(spelling: str) -> Sounds:
    known = rc("sca").converter
    tokens = ipa2tokens("".join(c for c in to_ipa(spelling) if c in known) or "ə")
    prosody = prosodic_string(tokens)
    return Sounds(tokens2class(tokens, rc("sca")), prosodic_weights(prosody), prosody)
