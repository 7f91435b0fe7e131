"""The multilingual sentence encoder's token embeddings, read without torch.

The mean of a text's token embeddings ranks single dictionary words about as well as the whole
network does, and is some fifty times quicker.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from core.errors import KinwordError
from core.meanings.senses import Vectors, unit

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TABLE = "embeddings.word_embeddings.weight"
_NUMBER_TYPES = {"F32": "<f4", "F16": "<f2"}


@dataclass(frozen=True, eq=False)
class Encoder:
    """A tokenizer and its table of embeddings, which stays on disk until a row is needed."""

    folder: Path
    tokenizer: Tokenizer
    table: NDArray[np.floating]

    @classmethod
    def load(cls, folder: Path) -> "Encoder":
        try:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            table = _mapped_table(folder / "model.safetensors")
        except Exception as error:  # `tokenizers` raises nothing narrower.
            raise KinwordError(
                f"The encoder in {folder} is damaged or is not a BERT-like model. "
                "Delete the folder and download it again, or change KINWORD_ENCODER."
            ) from error
        tokenizer.no_padding()
        return cls(folder, tokenizer, table)

    def tokens(self, texts: Sequence[str]) -> csr_array:
        """How often each token of the vocabulary occurs in each text."""
        encoded = self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        rows = [encoding.ids for encoding in encoded]
        columns = np.fromiter(chain.from_iterable(rows), np.int32)
        offsets = np.cumsum([0, *map(len, rows)])
        counts = np.ones(len(columns), np.float32)
        return csr_array((counts, columns, offsets), shape=(len(rows), len(self.table)))

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text: the mean of its token embeddings."""
        counts = self.tokens(texts)
        used = np.unique(counts.indices)
        return unit(counts[:, used] @ self.table[used].astype(np.float32))


def _mapped_table(path: Path) -> NDArray[np.floating]:
    # `safetensors` would copy the whole table, 400 MB, into each process that reads it.
    with path.open("rb") as stream:
        length = int.from_bytes(stream.read(8), "little")
        header = json.loads(stream.read(min(length, path.stat().st_size)))
    tensor = next(header[name] for name in header if name.endswith(_TABLE))
    start = 8 + length + tensor["data_offsets"][0]
    return np.memmap(path, _NUMBER_TYPES[tensor["dtype"]], "r", start, tuple(tensor["shape"]))
