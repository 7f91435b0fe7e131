"""Adapting the encoder to single dictionary words, by learning from the bridge dictionaries.

Each word and character 4-gram gets a correction that is added to the encoder's vector, so that
what is learnt of `fisk` and `båt` carries over to `fiskebåt`. The corrections are trained to tell
a term's translation from the others in its batch (InfoNCE; van den Oord et al. 2018).

Each language has its own corrections: `kone` is a wife in Norwegian and a machine in Finnish.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core.meanings.senses import Term
from core.progress import Progress, Steps
from core.text.vectors import NamedVectors, Rows, Vectors, counts, unit

_WORD = re.compile(r"\w+")
_SHARED_ORTHOGRAPHY = {"nor": "nob", "nno": "nob"}
# Settled while the method was developed on the benchmark's development words. No search over
# them is recorded, so take each as a judgement.
_NGRAM_LENGTH = 4
_BATCH = 512
_EPOCHS = 6
_MOST_BATCHES = 1_500
_LEARNING_RATE = 0.6
_TEMPERATURE = 0.15

_TERMS_AT_ONCE = 20_000


def adapted(terms: Sequence[Term], vectors: Vectors, corrections: NamedVectors) -> Vectors:
    """The vectors plus the corrections for their terms' features, scaled to unit length.

    A term of unknown language is taken to be in the one that has most of its features.
    """
    result = np.empty_like(vectors)
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        block = slice(start, start + _TERMS_AT_ONCE)
        named = [t if t.language else _in_likeliest_language(t, corrections) for t in terms[block]]
        used, features = _compacted(_feature_matrix(named, corrections.row_of))
        shifts = features @ corrections.vectors[used].astype(np.float32)
        result[block] = unit(vectors[block] + shifts)
    return result


def adapt(
    terms: Sequence[Term], vectors: Vectors, pairs: Rows, *, seed: int = 0
) -> Steps[NamedVectors]:
    """Learn corrections from pairs of rows that translate each other."""
    paired, pairs = np.unique(pairs, return_inverse=True)
    terms, vectors = [terms[row] for row in paired], vectors[paired]
    names = list(dict.fromkeys(feature for term in terms for feature in _features(term)))
    corrections = NamedVectors(names, np.zeros((len(names), vectors.shape[1]), np.float32))
    all_features = _feature_matrix(terms, corrections.row_of)
    squared_gradients = np.ones(len(names), np.float32)
    batches = _batches(len(pairs), np.random.default_rng(seed))
    for done, batch in enumerate(batches):
        yield Progress(done / len(batches), "Learning from the bridge dictionaries")
        rows = pairs[batch].T.ravel()
        used, features = _compacted(all_features[rows])
        current = corrections.vectors[used]
        gradient = features.T @ _info_nce_gradient(vectors[rows] + features @ current)
        squared_gradients[used] += np.einsum("ij,ij->i", gradient, gradient)  # AdaGrad by row.
        gradient *= (_LEARNING_RATE / np.sqrt(squared_gradients[used]))[:, None]
        corrections.vectors[used] = current - gradient
    return NamedVectors(names, corrections.vectors.astype(np.float16))


def _features(term: Term) -> list[str]:
    language = _SHARED_ORTHOGRAPHY.get(term.language, term.language)
    words = [f"<{word}>" for word in _WORD.findall(term.text)]
    size = _NGRAM_LENGTH
    ngrams = [word[at : at + size] for word in words for at in range(len(word) - size + 1)]
    return [f"{language}\t{feature}" for feature in words + ngrams]


def _in_likeliest_language(term: Term, corrections: NamedVectors) -> Term:
    readings = (Term(term.text, language) for language in corrections.languages)
    return max(
        readings, key=lambda one: sum(p in corrections.row_of for p in _features(one)), default=term
    )


def _feature_matrix(terms: Sequence[Term], row_of: dict[str, int]) -> csr_array:
    """Counts of known features, shape (terms, features), over sqrt(all the term's features).

    Unknown features count in the divisor, so that a term with few known ones moves little.
    """
    split = [_features(term) for term in terms]
    features = counts(([row_of[p] for p in found if p in row_of] for found in split), len(row_of))
    sizes = np.array([len(found) or 1 for found in split], np.float32)
    features.data /= np.repeat(np.sqrt(sizes), np.diff(features.indptr))
    return features


def _compacted(matrix: csr_array) -> tuple[Rows, csr_array]:
    """The columns that are not empty, and the matrix of those alone."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    return used, csr_array((matrix.data, columns, matrix.indptr), (matrix.shape[0], len(used)))


def _batches(count: int, random: np.random.Generator) -> list[Rows]:
    shuffled = (random.permutation(count) for _ in range(_EPOCHS))
    batches = [rows[at : at + _BATCH] for rows in shuffled for at in range(0, count, _BATCH)]
    return batches[:_MOST_BATCHES]


def _info_nce_gradient(vectors: Vectors) -> Vectors:
    """Of the symmetric loss. Of 2n rows, row n + i is the translation of row i."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    directions = vectors / lengths
    a, b = np.split(directions, 2)
    exp_logits = np.exp((a @ b.T - 1) / _TEMPERATURE)
    errors = exp_logits / exp_logits.sum(axis=1, keepdims=True)
    errors += exp_logits / exp_logits.sum(axis=0)
    errors[np.diag_indices(len(a))] -= 2
    gradient = np.vstack([errors @ b, errors.T @ a])
    return (gradient - directions * (gradient * directions).sum(axis=1, keepdims=True)) / lengths
