"""Which words have changed since a run ranked them."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from core.cognates.ranking import Ids
from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word

# Up to this share of changed words, the model is kept. A judgement.
_FEW = 0.1


@dataclass(frozen=True, eq=False)
class WordChanges:
    """The rows that are new or edited on each side, and the ids whose old scores no longer hold."""

    rows_a: Rows
    rows_b: Rows
    stale: Ids
    are_few: bool

    @property
    def any(self) -> bool:
        return bool(len(self.rows_a) or len(self.rows_b) or len(self.stale))


def save_words(path: Path, a: Vocabulary, b: Vocabulary) -> None:
    stamps = np.concatenate([_stamps(a), _stamps(b)])
    pq.write_table(pa.table({"stamp": stamps}), path, write_page_checksum=True)


def changes_since(path: Path, a: Vocabulary, b: Vocabulary) -> WordChanges:
    with pq.ParquetFile(path, page_checksum_verification=True) as file:
        then = file.read()["stamp"].to_numpy()
    rows_a, rows_b = (np.flatnonzero(~np.isin(_stamps(v), then)).astype(np.int32) for v in (a, b))
    gone = then[~np.isin(then, np.concatenate([_stamps(a), _stamps(b)]))]
    shares = len(rows_a) / len(a.words), len(rows_b) / len(b.words), len(gone) / len(then)
    return WordChanges(rows_a, rows_b, (gone >> 32).astype(np.int32), max(shares) <= _FEW)


@lru_cache(maxsize=4)
def _stamps(vocabulary: Vocabulary) -> NDArray[np.int64]:
    """For each word, its id and a checksum of all that a model sees of it."""
    return np.array([word.id << 32 | _checksum(word) for word in vocabulary.words], np.int64)


def _checksum(word: Word) -> int:
    seen = word.spelling, word.pos, *(gloss.text for gloss in word.glosses)
    return zlib.crc32("\n".join(seen).encode())
