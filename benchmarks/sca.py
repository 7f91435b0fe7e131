"""LingPy's sound-class alignment (SCA, List 2012) as a scorer, to compare with.

SCA reads IPA, so spellings pass through a model-written map from letters to sounds.
"""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from lingpy import ipa2tokens, prosodic_string, prosodic_weights, rc, tokens2class
from lingpy.algorithm import calign

from core.cognates.scorer import Evidence, Probabilities, Rows
from core.cognates.thesis.search import Comparison, SpellingScorer, highest
from core.progress import Progress, Steps

logging.getLogger("lingpy").setLevel(logging.ERROR)

_SOUNDS = dict(
    item.split(":")
    for item in [
        "tj:ʧ",
        "dtj:ʤ",
        "sj:ʃ",
        "nj:ɲ",
        "lj:ʎ",
        "dj:ɟ",
        "ng:ŋ",
        "ch:ʧ",
        "sh:ʃ",
        "č:ʧ",
        "ǯ:ʤ",
        "ʒ:ʣ",
        "c:ʦ",
        "š:ʃ",
        "ž:ʒ",
        "đ:ð",
        "ŧ:θ",
        "ǩ:c",
        "ǧ:ɟ",
        "ǥ:ɣ",
        "ń:ɲ",
        "ñ:ɲ",
        "ś:ɕ",
        "ź:ʑ",
        "ć:ʨ",
        "ř:r",
        "ł:w",
        "ç:s",
        "þ:θ",
        "ß:s",
        "q:k",
        "x:ks",
        "á:a",
        "â:ɐ",
        "ä:æ",
        "å:ɔ",
        "ö:ø",
        "õ:ɤ",
        "ü:y",
        "ï:ɨ",
        "а:a",
        "б:b",
        "в:v",
        "г:g",
        "д:d",
        "е:e",
        "ё:o",
        "ж:ʒ",
        "з:z",
        "и:i",
        "й:j",
        "к:k",
        "л:l",
        "м:m",
        "н:n",
        "о:o",
        "п:p",
        "р:r",
        "с:s",
        "т:t",
        "у:u",
        "ф:f",
        "х:x",
        "ц:ʦ",
        "ч:ʧ",
        "ш:ʃ",
        "щ:ʃ",
        "ы:ɨ",
        "э:e",
        "ю:u",
        "я:a",
        "ӓ:a",
        "ӭ:e",
        "ӆ:l",
        "ӎ:m",
        "ӊ:n",
        "ӈ:ŋ",
        "ҏ:r",
        "ҋ:j",
        "һ:h",
        "ј:j",
        "і:i",
        "ь:",
        "ъ:",
        "ҍ:",
    ]
)
_LETTERS = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))


@dataclass(frozen=True, slots=True)
class Sounds:
    classes: list[str]
    weights: list[float]
    prosody: str


class Sca(SpellingScorer):
    """Scores are one minus LingPy's normalised distance, with its defaults for cognate search."""

    @classmethod
    def train(
        cls,
        evidence: Evidence,
        *,
        parent: Self | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int = 0,
    ) -> Steps[Self]:
        yield Progress(1, "This model needs no training")
        return cls()

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls()

    def save(self, folder: Path) -> None:
        """There is nothing to keep."""

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Comparison:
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


def to_ipa(spelling: str) -> str:
    """Doubled letters become one sound, and marks that the map does not know are dropped."""
    sounds = _LETTERS.sub(lambda match: _SOUNDS[match[0]], spelling)
    letters = [c for c in unicodedata.normalize("NFD", sounds) if unicodedata.category(c) == "Ll"]
    return re.sub(r"(.)\1+", r"\1", "".join(letters))


@cache
def _sounds(spelling: str) -> Sounds:
    known = rc("sca").converter
    tokens = ipa2tokens("".join(c for c in to_ipa(spelling) if c in known) or "ə")
    prosody = prosodic_string(tokens)
    return Sounds(tokens2class(tokens, rc("sca")), prosodic_weights(prosody), prosody)
