"""An ordering network with its encoder: the `Orderer` that planners and commands use."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from core.io.networks import as_arrays, as_tensors
from core.io.weights import WeightsSpec, open_weights, save_weights
from core.ordering.encoder import Adapters, SentenceEncoder
from core.ordering.network import FIGURES, OrderingNetwork, Paragraphs
from core.ordering.orderer import DESIGNS
from core.text.encoders import ORDERING_ENCODER

SPEC = WeightsSpec(
    "ordering model", features=("tokens", "token states", *FIGURES), encoder=ORDERING_ENCODER.pinned
)


class OrderingModel(nn.Module):
    """It alters the encoder, so give each model its own. The input's order has no effect."""

    def __init__(self, design: str, encoder: SentenceEncoder, *, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.design = design
        self.encoder = encoder
        self.network: OrderingNetwork = resolve_name(DESIGNS[design].network)()
        self.adapters: Adapters | None = None
        encoder.keep_layers(self.network.encoder_layers)

    @classmethod
    def load(cls, path: Path, encoder: SentenceEncoder) -> Self:
        with open_weights(path, SPEC) as (arrays, notes):
            tensors = as_tensors(arrays)
            model = cls(notes["design"], encoder)
            if any(name.startswith("adapters.") for name in tensors):
                model.adapters = Adapters(encoder)
            model.load_state_dict(tensors)
        return model.eval()

    def save(self, path: Path) -> None:
        save_weights(path, SPEC, as_arrays(self.state_dict()), {"design": self.design})

    @torch.inference_mode()
    def order(self, sentences: Sequence[str]) -> list[int]:
        if len(sentences) < 2:
            return list(range(len(sentences)))
        rows, paragraph = self._read(sentences)
        return [rows[place] for place in self.network.order(paragraph)]

    @torch.inference_mode()
    def precedence(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        probabilities = np.full((len(sentences), len(sentences)), 0.5, np.float32)
        if len(sentences) > 1:
            rows, paragraph = self._read(sentences)
            probabilities[np.ix_(rows, rows)] = self.network.precedence(paragraph).numpy()
            np.fill_diagonal(probabilities, 0.5)
        return probabilities

    def _read(self, sentences: Sequence[str]) -> tuple[list[int], Paragraphs]:
        rows = sorted(range(len(sentences)), key=sentences.__getitem__)
        texts = [sentences[row] for row in rows]
        return rows, Paragraphs.of(texts, *self.encoder.read(texts), size=len(texts))
