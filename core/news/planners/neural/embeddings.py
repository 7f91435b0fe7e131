"""Embeddings for the planner: the mean of a text's token embeddings in the ordering encoder."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from core.errors import KinwordError
from core.news.planners.neural.network import EMBEDDING
from core.text.encoders import ORDERING_ENCODER
from core.text.vectors import Vectors

Embed = Callable[[Sequence[str]], Vectors]

_NUMBER = re.compile(r"-?\d(?:[\d,.]*\d)?")


def sentence_embedder() -> Embed | None:
    """None if the encoder is not on this machine, or is unusable. This never downloads."""
    folder = ORDERING_ENCODER.folder()
    return _load(folder) if folder else None


@cache
def _load(folder: Path) -> Embed | None:
    from core.text.bert import TokenEmbeddings

    try:
        tokens = TokenEmbeddings(folder, ORDERING_ENCODER)
    except KinwordError:
        return None

    def embed(texts: Sequence[str]) -> Vectors:
        """Numbers are masked. Their sizes are among the features."""
        return tokens.encode([_NUMBER.sub("0", text) for text in texts])

    return embed if tokens.table.shape[1] == EMBEDDING else None
