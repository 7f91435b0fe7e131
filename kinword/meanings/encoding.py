"""The encoder as the meaning space uses it, with the whole BERT's slow vectors cached on disk."""

import hashlib
import uuid
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from core.io.weights import DamagedFileError, WeightsSpec, open_weights, save_weights
from core.progress import Progress, Steps, finish, within
from core.text.bert import numpy_bert, token_embeddings
from core.text.encoders import MEANING_ENCODER
from core.text.vectors import NamedVectors, Vectors, unit
from db.store import Store

_MOST_ENCODED_ON_DEMAND = 200  # About a second's work, which a page can wait for.
_TEXTS_PER_FILE = 2_000
_FILES = "[!.]*.safetensors"


class CachedEncoder:
    """A `GlossEncoder`. Any file of its cache may be deleted at any time."""

    def __init__(self, store: Store) -> None:
        name = hashlib.sha256(MEANING_ENCODER.name.encode()).hexdigest()[:16]
        self._folder = store.home / "cache" / "glosses" / name

    def tokens(self, texts: Sequence[str]) -> Vectors:
        return token_embeddings().encode(texts)

    def network(self, texts: Sequence[str]) -> Vectors:
        if len(texts) <= _MOST_ENCODED_ON_DEMAND:
            return unit(finish(numpy_bert().encode(texts)))
        return self.cached(texts)

    def cached(self, texts: Sequence[str]) -> Vectors:
        """BERT's vectors for the texts that are in the cache, and zeros for the rest."""
        vectors = np.zeros((len(texts), token_embeddings().table.shape[1]), np.float32)
        for table in self._tables:
            rows, found = table.find(texts)
            vectors[rows] = found
        return vectors

    def revision(self) -> int:
        """Grows as more texts are cached."""
        return sum(1 for _ in self._folder.glob(_FILES))

    def uncached(self, texts: Iterable[str]) -> list[str]:
        read = {text for table in self._tables for text in table.names}
        return [text for text in dict.fromkeys(texts) if text not in read]

    def encode_and_cache(self, texts: Sequence[str]) -> Steps[None]:
        """An interruption loses only the last few seconds' work."""
        for start in range(0, len(texts), _TEXTS_PER_FILE):
            block = texts[start : start + _TEXTS_PER_FILE]
            stretch = start / len(texts), (start + len(block)) / len(texts)
            vectors = yield from within(*stretch, numpy_bert().encode(block))
            table = NamedVectors(block, unit(vectors).astype(np.float16))
            self._tables.append(table)
            path = self._folder / f"{uuid.uuid4().hex}.safetensors"
            save_weights(path, _spec(), table.packed("texts"))
        yield Progress(1.0, "Reading with the encoder")

    @cached_property
    def _tables(self) -> list[NamedVectors]:
        tables, spec = [], _spec()
        for path in self._folder.glob(_FILES):
            try:
                with open_weights(path, spec) as saved:
                    tables.append(NamedVectors.unpacked(saved.arrays, "texts"))
            except DamagedFileError:
                path.unlink(missing_ok=True)
        return tables


def _spec() -> WeightsSpec:
    return WeightsSpec("gloss vectors", encoder=MEANING_ENCODER.identity())
