"""Improving the vectors of glosses that no bridge translates, from related glosses.

The encoder often misreads a rare word, but reads some of its compounds, derivatives and synonyms
well. So a gloss moves towards those, as in retrofitting (Faruqui et al. 2015). Its spelling
counts a little too, since languages share loans such as `prosess` and `prosessi`.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from core.lexicon.entries import Word
from core.meanings.senses import Term, term
from core.text.spelling import search_key
from core.text.vectors import Vectors, counts, unit

# Chosen on the benchmark's development words.
_NGRAM_LENGTHS = 4, 6
_FAMILY_WEIGHT = 2.0
_SYNONYM_WEIGHT = 0.6
_SPELLING_WEIGHT = 0.4
SMOOTHED_DIMENSION = 512
NETWORK_COLUMNS, TOKEN_COLUMNS = range(256), range(256, 384)
"""The encoder's two vectors lie side by side. The last quarter is left for spelling."""

_PRIOR_TERMS = 20  # A language's mean is shrunk as if it had so many zero vectors more.


def smoothed(terms: Sequence[Term], vectors: Vectors, words: Iterable[Word]) -> Vectors:
    """Unit vectors: each language centred, then mixed with word families, synonyms and spelling."""
    languages, mixed = np.array([one.language for one in terms]), np.empty_like(vectors)
    for language in np.unique(languages):
        rows = np.flatnonzero(languages == language)
        own = unit(vectors[rows] - vectors[rows].sum(axis=0) / (len(rows) + _PRIOR_TERMS))
        family = _family_means([terms[row].text for row in rows.tolist()], own)
        mixed[rows] = unit(own + _FAMILY_WEIGHT * family)
    mixed = unit(mixed + _SYNONYM_WEIGHT * _synonym_means(terms, mixed, words))
    width = mixed.shape[1] // 4
    mixed[:, mixed.shape[1] - width :] += _SPELLING_WEIGHT * _spellings(terms, width)
    return unit(mixed)


def _spellings(terms: Sequence[Term], width: int) -> Vectors:
    """A random projection of the TF-IDF weights of each text's runs of two to four letters."""
    runs = _letter_runs((search_key(one.text) or one.text for one in terms), (2, 4))
    return unit(runs @ np.random.default_rng(0).standard_normal((runs.shape[1], width), np.float32))


def _family_means(texts: Sequence[str], vectors: Vectors) -> Vectors:
    """A run of letters gets the mean of the texts that have it, and a text the sum of its runs."""
    runs = _letter_runs(texts, _NGRAM_LENGTHS)
    runs = runs[:, np.bincount(runs.indices) > 1]
    return unit(runs @ (runs.T @ vectors / (runs.sum(axis=0) + 1)[:, None]))


def _letter_runs(texts: Iterable[str], lengths: tuple[int, int]) -> csr_array:
    """TF-IDF weights, of shape (texts, runs). Most builds need not wait for scikit-learn."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=lengths, dtype=np.float32)
    return csr_array(vectoriser.fit_transform(texts))


def _synonym_means(terms: Sequence[Term], vectors: Vectors, words: Iterable[Word]) -> Vectors:
    """The mean of the other terms that gloss the same words, shrunk where they are few."""
    row_of = {one: row for row, one in enumerate(terms)}
    glosses = ({row_of[term(g.text, g.language)] for g in word.glosses} for word in words)
    by_word = counts((rows for rows in glosses if len(rows) > 1), len(terms))
    together = csr_array(by_word.T @ (by_word / by_word.sum(axis=1)[:, None]), dtype=np.float32)
    together.setdiag(0)
    return together @ vectors / (together.sum(axis=1) + 0.5)[:, None]
