"""How likely a word is to have a cognate at all, from its place in its own dictionary.

Inherited words are short, have many senses and many derivatives, and are the heads of compounds
rather than compounds themselves.
"""

from collections import Counter
from collections.abc import Sequence
from operator import ne

import numpy as np
from numpy.typing import NDArray

from core.lexicon.entries import Word
from core.text.heads import compound_heads

_STEM = 4


def root_odds(words: Sequence[Word]) -> NDArray[np.float32]:
    """Log odds against the average word."""
    spellings = [word.spelling.lower() for word in words]
    lengths = np.array([sum(map(ne, spelling, spelling[1:])) for spelling in spellings])
    heads = compound_heads(spellings)
    compounds, families = Counter(heads), Counter(spelling[:_STEM] for spelling in spellings)
    odds = (
        -0.5 * np.clip(lengths - np.quantile(lengths, 0.1), 0, 6)
        - 1.0 * np.array([bool(head) for head in heads])
        + 0.3 * np.log1p([compounds[spelling] for spelling in spellings])
        + 0.2 * np.log([families[spelling[:_STEM]] for spelling in spellings])
        + 0.6 * np.log1p([min(len(word.glosses), 8) for word in words])
    )
    centred: NDArray[np.float32] = (odds - np.log(np.exp(odds).mean())).astype(np.float32)
    return centred
