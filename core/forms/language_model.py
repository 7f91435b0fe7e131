"""A character language model: how probable a string is as a word of a language."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from core.forms.feature_hashing import find_all, index_keys, mix
from core.forms.kernels import kernel
from core.forms.letters import EDGE, Integers, Letters, encode

_UNKNOWN_LETTER = 0.02  # The probability that smoothing backs off to. A judgement.


class LanguageModel:
    """Character n-grams with Witten-Bell smoothing."""

    def __init__(self, words: Collection[str], *, order: int) -> None:
        self.order = order
        contexts, grams = _ngram_keys(encode(list(words)), order)
        context_keys, places = np.unique(contexts.ravel(), return_inverse=True)
        gram_keys, first, counts = np.unique(grams, return_index=True, return_counts=True)
        self.contexts, self.grams = index_keys(context_keys), index_keys(gram_keys)
        # `find_all` gives -1 for an unseen key. That last entry keeps the lower-order estimate.
        self.counts = np.append(counts, 0)
        self.totals = np.append(np.bincount(places), 0)
        self.types = np.append(np.bincount(places[first]), 1)

    def scores(self, words: Sequence[str]) -> NDArray[np.float64]:
        """The log-probability of each word."""
        letters = encode(words)
        probs = np.full(len(letters.codes) + len(words), _UNKNOWN_LETTER)
        for contexts, grams in zip(*_ngram_keys(letters, self.order), strict=True):
            context, gram = find_all(self.contexts, contexts), find_all(self.grams, grams)
            types = self.types[context]
            probs = (self.counts[gram] + types * probs) / (self.totals[context] + types)
        return np.add.reduceat(np.log(probs), letters.starts[:-1] + np.arange(len(words)))


@kernel()
def _ngram_keys(words: Letters, order: int) -> tuple[Integers, Integers]:
    """Keys of each letter's contexts, and of its n-grams. Shapes: (order, letters + words)."""
    count = len(words.starts) - 1
    contexts = np.empty((order, len(words.codes) + count), np.int64)
    grams = np.empty_like(contexts)
    for word in range(count):
        start, stop = words.starts[word], words.starts[word + 1]
        for at in range(start, stop + 1):
            key = 1
            for length in range(order):
                contexts[length, at + word] = key
                grams[length, at + word] = mix(key, words.codes[at] if at < stop else EDGE)
                key = mix(key, words.codes[at - length - 1] if at - length > start else EDGE)
    return contexts, grams
