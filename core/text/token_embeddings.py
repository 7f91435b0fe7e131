"""The multilingual sentence encoder's token embeddings, read without torch.

The mean of a text's token embeddings is a hundred times quicker to get than the whole network's
vector. Once a bridge dictionary has adapted it, it also serves about as well.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.errors import KinwordError
from core.meanings.senses import Vectors, counts, unit

FILES = ("config.json", "tokenizer.json", "model.safetensors")

_LANGUAGES = """
    ara bul cat ces dan deu ell eng est fas fin fra glg guj heb hin hrv hun hye ind ita jpn kat kor
    kur lav lit mar mkd mon msa mya nld nno nob nor pol por ron rus slk slv spa sqi srp swe tha tur
    ukr urd vie zho
"""
LANGUAGES = frozenset(_LANGUAGES.split())
"""The languages that the default encoder was trained to read."""

_TEXTS_AT_ONCE = 10_000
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

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text: the mean of its token embeddings."""
        vectors = np.empty((len(texts), self.table.shape[1]), np.float32)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            block = slice(start, start + _TEXTS_AT_ONCE)
            encoded = self.tokenizer.encode_batch_fast(list(texts[block]), add_special_tokens=False)
            tokens = counts((encoding.ids for encoding in encoded), len(self.table))
            used = np.unique(tokens.indices)
            vectors[block] = unit(tokens[:, used] @ self.table[used].astype(np.float32))
        return vectors


def _mapped_table(path: Path) -> NDArray[np.floating]:
    # `safetensors` would copy the whole table, 400 MB, into each process that reads it.
    with path.open("rb") as stream:
        length = int.from_bytes(stream.read(8), "little")
        header = json.loads(stream.read(min(length, path.stat().st_size)))
    tensor = next(header[name] for name in header if name.endswith(_TABLE))
    start = 8 + length + tensor["data_offsets"][0]
    return np.memmap(path, _NUMBER_TYPES[tensor["dtype"]], "r", start, tuple(tensor["shape"]))
