"""The whole sentence encoder, a BERT with mean pooling, in NumPy.

Importing torch and transformers takes longer than encoding a few thousand glosses does. Texts of
one length are encoded together, so no work is spent on padding.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import softmax

from core.meanings.senses import Vectors
from core.progress import Progress, Steps
from core.text.token_embeddings import Encoder

_TOKENS_AT_ONCE = 768


@dataclass(frozen=True, eq=False)
class Network:
    encoder: Encoder
    weights: dict[str, Vectors]
    layers: int
    heads: int

    @classmethod
    def load(cls, encoder: Encoder) -> "Network":
        config = json.loads((encoder.folder / "config.json").read_text("utf-8"))
        with safe_open(encoder.folder / "model.safetensors", "np") as file:
            names = file.keys()
            weights = {
                name.removeprefix("bert."): file.get_tensor(name).astype(np.float32, copy=False)
                for name in names
                if "word_embeddings" not in name
            }
        return cls(encoder, weights, config["num_hidden_layers"], config["num_attention_heads"])

    def encode(self, texts: Sequence[str]) -> Steps[Vectors]:
        """The mean of each text's last hidden states."""
        tokens = [found.ids for found in self.encoder.tokenizer.encode_batch_fast(list(texts))]
        vectors = np.empty((len(texts), self.encoder.table.shape[1]), np.float32)
        done, total = 0, sum(map(len, tokens))
        for rows in _batches(tokens):
            batch = np.array([tokens[row] for row in rows])
            vectors[rows] = self._states(batch).mean(axis=1)
            done += batch.size
            yield Progress(done / total, "Reading with the encoder")
        return vectors

    def _states(self, batch: NDArray[np.int64]) -> Vectors:
        states = (
            self.encoder.table[batch]
            + self.weights["embeddings.position_embeddings.weight"][: batch.shape[1]]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._normalised(states, "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self.layers)):
            attended = self._attended(states, f"{layer}.attention.self")
            states += self._linear(attended, f"{layer}.attention.output.dense")
            states = self._normalised(states, f"{layer}.attention.output")
            hidden = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states += self._linear(hidden, f"{layer}.output.dense")
            states = self._normalised(states, f"{layer}.output")
        return states

    def _attended(self, states: Vectors, name: str) -> Vectors:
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

    def _normalised(self, states: Vectors, name: str) -> Vectors:
        states -= states.mean(axis=-1, keepdims=True)
        variance = np.einsum("...i,...i->...", states, states)[..., None] / states.shape[-1]
        states /= np.sqrt(variance + 1e-12)
        states *= self.weights[f"{name}.LayerNorm.weight"]
        states += self.weights[f"{name}.LayerNorm.bias"]
        return states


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
    rows_by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        rows_by_length[len(ids)].append(row)
    for length, rows in rows_by_length.items():
        size = max(1, _TOKENS_AT_ONCE // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
