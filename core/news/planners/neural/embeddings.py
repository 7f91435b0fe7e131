"""Sentence embeddings for the planner: the ordering encoder's first layers, run in NumPy."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from core.errors import KinwordError
from core.news.planners.neural.network import EMBEDDING
from core.progress import finish
from core.text.encoders import ORDERING_ENCODER
from core.text.vectors import Vectors, unit

Embed = Callable[[Sequence[str]], Vectors]

_LAYERS = 2
"""Of six. All would take longer than a page may wait."""
_CACHE_SIZE = 5000
_NUMBER = re.compile(r"-?\d(?:[\d,.]*\d)?")


def sentence_embedder() -> Embed | None:
    """None if the encoder is not on this machine, or is unusable. This never downloads."""
    folder = ORDERING_ENCODER.folder()
    return _load(folder) if folder else None


@cache
def _load(folder: Path) -> Embed | None:
    from core.text.bert import NumpyBert, TokenEmbeddings

    try:
        bert = NumpyBert(TokenEmbeddings(folder, ORDERING_ENCODER), layers=_LAYERS)
    except KinwordError:
        return None

    @lru_cache(_CACHE_SIZE)
    def embedding(text: str) -> Vectors:
        return finish(bert.encode([text]))[0]

    def embed(sentences: Sequence[str]) -> Vectors:
        """Numbers are masked. Their sizes are among the features, and the cache then hits."""
        return unit(np.array([embedding(_NUMBER.sub("0", text)) for text in sentences]))

    return embed if bert.embeddings.table.shape[1] == EMBEDDING else None
