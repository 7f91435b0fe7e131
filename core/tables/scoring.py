"""Choosing one of several candidates from weak evidence, by a conditional logit model.

`python -m benchmarks.weights.tables` fits the weights in weights.toml.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.tables.labels.english import content_words
from core.tables.labels.vocabulary import CACHED_LABELS

Evidence = Mapping[str, float]
"""A candidate's features by name, each from 0 to 1."""

_STEM_LENGTH = 6
_EMPTY_WORDS = content_words("with from data table values")


def probabilities(
    model: Literal["total", "measure"], candidates: Sequence[Evidence]
) -> NDArray[np.float64]:
    """That each candidate is the right one. They sum to one."""
    weights = _weights()[model]
    scores = np.array([sum(w * each.get(k, 0) for k, w in weights.items()) for each in candidates])
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum(), np.float64)


@lru_cache(maxsize=CACHED_LABELS)
def stems(text: str) -> frozenset[str]:
    """The starts of its words, which match across endings in any language."""
    words = content_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)) - _EMPTY_WORDS
    return frozenset(word[:_STEM_LENGTH] for word in words if len(word) > 2 and word.isalpha())


def share_in(words: frozenset[str], others: frozenset[str]) -> float:
    return len(words & others) / len(words) if words else 0.0


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
