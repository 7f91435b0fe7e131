"""An encoder in NumPy: its token embeddings alone, or the whole BERT.

The mean of a text's token embeddings is a hundred times quicker to get than BERT's vector and,
once adapted on a bridge dictionary, serves about as well. Neither needs torch, for which a typed
search would have to wait (docs/methods/meanings.md has the timings).
"""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import softmax
from tokenizers import Tokenizer

from core.errors import KinwordError
from core.progress import Progress, Steps
from core.text.encoders import MEANING_ENCODER, PretrainedEncoder
from core.text.vectors import Vectors, counts, unit

ENCODER_MISSING = "The encoder is not on this machine. Get it with `kinword meanings build`."

_loading = threading.Lock()
_TOKENS_AT_ONCE = 768
_TEXTS_AT_ONCE = 10_000
_TABLE = "embeddings.word_embeddings.weight"
_NUMBER_TYPES = {"F32": "<f4", "F16": "<f2"}


class TokenEmbeddings:
    """A tokenizer and its table of embeddings, which stays on disk until a row is needed."""

    def __init__(self, folder: Path, encoder: PretrainedEncoder = MEANING_ENCODER) -> None:
        encoder.refuse_unless_bert(folder)
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.table = _mapped_table(folder / "model.safetensors")
        except Exception as error:  # `tokenizers` raises nothing narrower.
            raise encoder.damaged(folder) from error
        self.tokenizer.no_padding()
        self.folder = folder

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


class NumpyBert:
    """BERT's forward pass (Devlin et al. 2019), with mean pooling."""

    def __init__(self, embeddings: TokenEmbeddings) -> None:
        self.embeddings = embeddings
        config = json.loads((embeddings.folder / "config.json").read_text("utf-8"))
        with safe_open(embeddings.folder / "model.safetensors", "np") as file:
            names = file.keys()
            self.weights: dict[str, Vectors] = {
                name.removeprefix("bert."): file.get_tensor(name).astype(np.float32, copy=False)
                for name in names
                if "word_embeddings" not in name
            }
        self.layers, self.heads = config["num_hidden_layers"], config["num_attention_heads"]

    def encode(self, texts: Sequence[str]) -> Steps[Vectors]:
        """The mean of each text's last hidden states. Shape: (texts, hidden size)."""
        tokens = [found.ids for found in self.embeddings.tokenizer.encode_batch_fast(list(texts))]
        vectors = np.empty((len(texts), self.embeddings.table.shape[1]), np.float32)
        done, total = 0, self.layers * sum(map(len, tokens))
        for rows in _batches(tokens):
            batch = np.array([tokens[row] for row in rows])
            states = self._embedded(batch)
            # A step for each layer lets the caller pause at once for more urgent work.
            for number in range(self.layers):
                states = self._layer(states, f"encoder.layer.{number}")
                done += batch.size
                yield Progress(done / total, "Reading with the encoder")
            vectors[rows] = states.mean(axis=1)
        return vectors

    def _embedded(self, batch: NDArray[np.int64]) -> Vectors:
        states = (
            self.embeddings.table[batch]
            + self.weights["embeddings.position_embeddings.weight"][: batch.shape[1]]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        return self._layer_norm(states, "embeddings")

    def _layer(self, states: Vectors, name: str) -> Vectors:
        attended = self._self_attention(states, f"{name}.attention.self")
        states += self._linear(attended, f"{name}.attention.output.dense")
        states = self._layer_norm(states, f"{name}.attention.output")
        hidden = _gelu(self._linear(states, f"{name}.intermediate.dense"))
        states += self._linear(hidden, f"{name}.output.dense")
        return self._layer_norm(states, f"{name}.output")

    def _self_attention(self, states: Vectors, name: str) -> Vectors:
        by_head = (*states.shape[:2], self.heads, -1)
        query, key, value = (
            self._linear(states, f"{name}.{part}").reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5
        return (softmax(scores, axis=-1) @ value).swapaxes(1, 2).reshape(states.shape)

    def _linear(self, states: Vectors, name: str) -> Vectors:
        result = states.reshape(-1, states.shape[-1]) @ self.weights[f"{name}.weight"].T
        result += self.weights[f"{name}.bias"]
        return result.reshape(*states.shape[:-1], -1)

    def _layer_norm(self, states: Vectors, name: str) -> Vectors:
        states -= states.mean(axis=-1, keepdims=True)
        variance = np.einsum("...i,...i->...", states, states)[..., None] / states.shape[-1]
        states /= np.sqrt(variance + 1e-12)
        states *= self.weights[f"{name}.LayerNorm.weight"]
        states += self.weights[f"{name}.LayerNorm.bias"]
        return states


def token_embeddings() -> TokenEmbeddings:
    """Those of the encoder in use, loaded once in each process. Never downloads."""
    folder = MEANING_ENCODER.folder()
    if folder is None:
        raise KinwordError(ENCODER_MISSING)
    with _loading:
        return _cached_embeddings(folder)


def numpy_bert() -> NumpyBert:
    """The whole encoder in use, loaded once in each process. Never downloads."""
    return _cached_bert(token_embeddings())


_cached_embeddings = cache(TokenEmbeddings)
_cached_bert = cache(NumpyBert)


def _gelu(values: Vectors) -> Vectors:
    """The usual tanh approximation, with one temporary array."""
    gate = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate


def _batches(tokens: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Row numbers, in batches of texts of one length, so that none needs padding."""
    rows_by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        rows_by_length[len(ids)].append(row)
    for length, rows in rows_by_length.items():
        size = max(1, _TOKENS_AT_ONCE // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
