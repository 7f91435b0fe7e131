"""Guessing the meaning of a word without glosses from its derivatives and compounds."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker.derivatives import family_of
from core.cognates.scorer import Vocabulary
from core.meanings.senses import SenseVectors
from core.text.compounds import compound_heads

# A word that has only the stem may be unrelated. Chosen on the development data.
_STEM_ONLY_WEIGHT = 0.4


def with_family_senses(vocabulary: Vocabulary) -> Vocabulary:
    """Give each word without a sense the mean of its family's, if any of those has one.

    Its family is the words that begin with its stem, and the compounds that end with it.
    """
    senses = vocabulary.meanings
    if senses is None or not 0 < np.count_nonzero(np.diff(senses.offsets)) < len(vocabulary.words):
        return vocabulary
    spellings = [word.spelling.lower() for word in vocabulary.words]
    compounds = defaultdict(list)
    for row, head in enumerate(compound_heads(spellings)):
        compounds[head].append(row)
    bare, sense_counts = np.flatnonzero(np.diff(senses.offsets) == 0), np.diff(senses.offsets)
    cells = [
        (place, other, 1.0 if spellings[row] in spellings[other] else _STEM_ONLY_WEIGHT)
        for place, row in enumerate(bare.tolist())
        for other in (*family_of(vocabulary, row), *compounds.get(spellings[row], ()))
    ]
    places, others, weights = np.array(cells, np.float32).reshape(-1, 3).T
    families = csr_array((weights, (places, others)), (len(bare), len(spellings)))
    shares = families[:, senses.owners].multiply(1 / sense_counts[senses.owners])
    vectors = np.vstack([senses.vectors, csr_array(shares, dtype=np.float32) @ senses.vectors])
    meanings = SenseVectors.gathered(vectors, np.append(senses.owners, bare), len(spellings))
    return Vocabulary(vocabulary.language, vocabulary.words, meanings)
