"""Fine-tuning lexemes on the lemmas of a treebank: skip-gram with negative sampling."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from core.lexicon.entries import Word
from core.meanings.space import GlossEncoder, Space
from core.progress import Progress, Steps
from core.text.vectors import NamedVectors, Vectors, counts

# The defaults of word2vec's skip-gram.
_WINDOW = 5
_NEGATIVES = 5
_EPOCHS = 5
_LEARNING_RATE = 0.025
# Judgements, which bound the time.
_BATCH = 256
_MOST_BATCHES = 5_000

Lemmas = Sequence[Sequence[str]]  # By sentence.


def fine_tune(
    vectors: Vectors, sentences: Sequence[Sequence[int]], *, seed: int = 0
) -> Steps[Vectors]:
    """The vectors after word2vec's training (Mikolov et al. 2013) on sentences of their rows."""
    random = np.random.default_rng(seed)
    in_window = [
        (word, other)
        for sentence in sentences
        for at, word in enumerate(sentence)
        for other in (*sentence[max(0, at - _WINDOW) : at], *sentence[at + 1 :][:_WINDOW])
    ]
    pairs = np.array(in_window).reshape(-1, 2)
    vectors, contexts = vectors.copy(), np.zeros_like(vectors)
    noise = np.cumsum(np.bincount(pairs[:, 1], minlength=1) ** 0.75)
    batches = min(_EPOCHS * len(pairs) // _BATCH + bool(len(pairs)), _MOST_BATCHES)
    for done in range(batches):
        yield Progress(done / batches, "Learning from the treebank")
        words, positives = pairs[random.integers(len(pairs), size=min(_BATCH, len(pairs)))].T
        negatives = np.searchsorted(noise, random.uniform(0, noise[-1], (len(words), _NEGATIVES)))
        others = np.column_stack([positives, negatives])
        errors = -expit(np.einsum("bd,bkd->bk", vectors[words], contexts[others]))
        errors[:, 0] += 1
        errors *= _LEARNING_RATE * (1 - done / batches)
        steps = np.einsum("bk,bkd->bd", errors, contexts[others])
        _add(contexts, others.ravel(), np.vstack(errors[..., None] * vectors[words][:, None]))
        _add(vectors, words, steps)
    return vectors


def treebank_shifts(
    space: Space, words: Sequence[Word], sentences: Lemmas, encoder: GlossEncoder, seed: int
) -> Steps[NamedVectors]:
    """How far the treebank moves each of its lemmas. Homonyms move together."""
    centroids = space.senses(words, encoder).centroids()
    row_of = {word.spelling: row for row, word in enumerate(words) if centroids[row].any()}
    rows = [[row_of[lemma] for lemma in lemmas if lemma in row_of] for lemmas in sentences]
    shifts = (yield from fine_tune(centroids, rows, seed=seed)) - centroids
    moved = np.flatnonzero(shifts.any(axis=1)).tolist()
    return NamedVectors([words[row].spelling for row in moved], shifts[moved])


def _add(vectors: Vectors, rows: np.ndarray, steps: Vectors) -> None:
    """`np.add.at`, by a sparse product that is ten times quicker."""
    distinct, places = np.unique(rows, return_inverse=True)
    vectors[distinct] += counts(places[:, None].tolist(), len(distinct)).T @ steps
