"""Adapting the encoder to single dictionary words, by learning from the bridge dictionaries.

Each word and each run of four letters gets a correction that is added to the encoder's vector, so
what is learnt of `fisk` and `båt` carries over to `fiskebåt`. The corrections are trained to tell
a term's translation from the others in its batch (InfoNCE; van den Oord et al. 2018).

Each language has its own corrections: `kone` is a wife in Norwegian and a machine in Finnish.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core.meanings.lookup import Lookup
from core.meanings.senses import Rows, Term, Vectors, counts, unit
from core.progress import Progress, Steps

_WORD = re.compile(r"\w+")
_RUN = 4
_WRITTEN_ALIKE = {"nor": "nob", "nno": "nob"}
_BATCH = 512
_EPOCHS = 6
_MOST_BATCHES = 1_500
_RATE = 0.6
_TEMPERATURE = 0.15
_TERMS_AT_ONCE = 20_000


def adapted(terms: Sequence[Term], vectors: Vectors, corrections: Lookup) -> Vectors:
    """A term of unknown language is taken to be in the one that has most of its pieces."""
    result = np.empty_like(vectors)
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        block = slice(start, start + _TERMS_AT_ONCE)
        named = [term if term.language else _likeliest(term, corrections) for term in terms[block]]
        used, shares = _compacted(_shares(named, corrections.row_of))
        result[block] = unit(vectors[block] + shares @ corrections.vectors[used].astype(np.float32))
    return result


def adapt(terms: Sequence[Term], vectors: Vectors, pairs: Rows, *, seed: int = 0) -> Steps[Lookup]:
    """Learn corrections from pairs of rows that translate each other."""
    paired, pairs = np.unique(pairs, return_inverse=True)
    terms, vectors = [terms[row] for row in paired], vectors[paired]
    names = list(dict.fromkeys(piece for term in terms for piece in _pieces(term)))
    corrections = Lookup(names, np.zeros((len(names), vectors.shape[1]), np.float32))
    all_shares = _shares(terms, corrections.row_of)
    squares = np.ones(len(names), np.float32)
    batches = _batches(len(pairs), np.random.default_rng(seed))
    for done, batch in enumerate(batches):
        yield Progress(done / len(batches), "Learning from the bridge dictionaries")
        rows = pairs[batch].T.ravel()
        used, shares = _compacted(all_shares[rows])
        current = corrections.vectors[used]
        gradient = shares.T @ _gradient(vectors[rows] + shares @ current)
        squares[used] += np.einsum("ij,ij->i", gradient, gradient)  # AdaGrad, a rate for each row.
        gradient *= (_RATE / np.sqrt(squares[used]))[:, None]
        corrections.vectors[used] = current - gradient
    return Lookup(names, corrections.vectors.astype(np.float16))


def _pieces(term: Term) -> list[str]:
    language = _WRITTEN_ALIKE.get(term.language, term.language)
    words = [f"<{word}>" for word in _WORD.findall(term.text)]
    runs = [word[at : at + _RUN] for word in words for at in range(len(word) - _RUN + 1)]
    return [f"{language}\t{piece}" for piece in words + runs]


def _likeliest(term: Term, corrections: Lookup) -> Term:
    readings = (Term(term.text, language) for language in corrections.languages)
    return max(
        readings, key=lambda one: sum(p in corrections.row_of for p in _pieces(one)), default=term
    )


def _shares(terms: Sequence[Term], row_of: dict[str, int]) -> csr_array:
    """Unknown pieces take their share too, so that a term with few known ones moves little."""
    split = [_pieces(term) for term in terms]
    shares = counts(([row_of[p] for p in found if p in row_of] for found in split), len(row_of))
    sizes = np.array([len(found) or 1 for found in split], np.float32)
    shares.data /= np.repeat(np.sqrt(sizes), np.diff(shares.indptr))
    return shares


def _compacted(matrix: csr_array) -> tuple[Rows, csr_array]:
    """The columns that are not empty, and the matrix of those alone."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    return used, csr_array((matrix.data, columns, matrix.indptr), (matrix.shape[0], len(used)))


def _batches(count: int, random: np.random.Generator) -> list[Rows]:
    shuffled = (random.permutation(count) for _ in range(_EPOCHS))
    batches = [rows[at : at + _BATCH] for rows in shuffled for at in range(0, count, _BATCH)]
    return batches[:_MOST_BATCHES]


def _gradient(vectors: Vectors) -> Vectors:
    """Of the loss in both directions, where the second half translates the first row by row."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    directions = vectors / lengths
    a, b = np.split(directions, 2)
    odds = np.exp((a @ b.T - 1) / _TEMPERATURE)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
    errors[np.diag_indices(len(a))] -= 2
    gradient = np.vstack([errors @ b, errors.T @ a])
    return (gradient - directions * (gradient * directions).sum(axis=1, keepdims=True)) / lengths
