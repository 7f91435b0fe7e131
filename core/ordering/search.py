"""Finding the order with the highest score."""

import numpy as np
from numpy.typing import NDArray

_BEAM = 720


def best_order(before: NDArray[np.float32], links: NDArray[np.float32]) -> list[int]:
    """Maximise the sum of `before[i, j]` for `i` anywhere before `j`, and `links[i, j]` next to it.

    The last row and column of `links` stand for the paragraph's start and end. The beam holds
    every order of up to six sentences, so the search is exact for those.
    """
    count = len(before)
    before = np.where(np.eye(count, dtype=bool), 0, before)
    orders, left, scores = np.full((1, 1), count), np.ones((1, count), bool), np.zeros(1)
    for _ in range(count):
        extended = scores[:, None] + left @ before.T + links[orders[:, -1], :count]
        beams, sentences = np.nonzero(left)
        kept = np.argsort(-extended[beams, sentences], kind="stable")[:_BEAM]
        beams, sentences = beams[kept], sentences[kept]
        orders = np.column_stack([orders[beams], sentences])
        left = left[beams] & (np.arange(count) != sentences[:, None])
        scores = extended[beams, sentences]
    return orders[np.argmax(scores + links[orders[:, -1], count]), 1:].tolist()
