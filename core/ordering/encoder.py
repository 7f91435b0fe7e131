"""The sentence encoder that ordering models read through: a state for each token."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from core.text.encoders import ORDERING_ENCODER

LAYERS = 6
STATE_SIZE = 384
MOST_TOKENS = 64  # Of a sentence. A judgement.

_AT_ONCE = 32
_CACHE_SIZE = 2000


class SentenceEncoder:
    """`network` is the BERT in the sentence-transformers model. Its own weights never change."""

    def __init__(self, network: nn.Module, tokenizer: Any) -> None:
        self.network = network.float().requires_grad_(False).eval()
        self.tokenizer = tokenizer
        self._layers: Sequence[int] = (LAYERS,)
        self._cache: OrderedDict[str, tuple[Tensor, Tensor]] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def load(cls) -> Self:
        """A new instance of the ordering encoder, which must be on this machine."""
        folder = ORDERING_ENCODER.require()
        ORDERING_ENCODER.refuse_unless_bert(folder)
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()
        options = {"local_files_only": True, "model_kwargs": {"use_safetensors": True}}
        try:
            model = SentenceTransformer(str(folder), device="cpu", **options)
        except Exception as error:  # The loaders' errors share no base class.
            raise ORDERING_ENCODER.damaged(folder) from error
        return cls(model[0].auto_model, model.tokenizer)

    def keep_layers(self, layers: Sequence[int]) -> None:
        """From now on, a state is the sum of these layers' outputs. Later layers are dropped."""
        self._layers = layers
        stack = self.network.get_submodule("encoder")
        stack.layer = nn.ModuleList(list(stack.get_submodule("layer").children())[: max(layers)])

    def tokenize(self, sentences: Sequence[str]) -> list[Tensor]:
        found = self.tokenizer(list(sentences), truncation=True, max_length=MOST_TOKENS)
        return [torch.tensor(numbers) for numbers in found["input_ids"]]

    def states(self, sentences: Sequence[Tensor]) -> list[Tensor]:
        """Sentences of like length go through together, so that little work is spent on padding."""
        device = next(self.network.parameters()).device
        at_once = _AT_ONCE if device.type == "cpu" else len(sentences)
        by_length = sorted(range(len(sentences)), key=lambda row: len(sentences[row]))
        found = {}
        for start in range(0, len(sentences), at_once):
            rows = by_length[start : start + at_once]
            tokens = pad_sequence([sentences[row] for row in rows], batch_first=True).to(device)
            output = self.network(tokens, attention_mask=tokens > 0, output_hidden_states=True)
            states = torch.stack([output.hidden_states[layer] for layer in self._layers]).sum(0)
            for row, own in zip(rows, states, strict=True):
                found[row] = own[: len(sentences[row])]
        return [found[row] for row in range(len(sentences))]

    @torch.inference_mode()
    def read(self, sentences: Sequence[str]) -> tuple[list[Tensor], list[Tensor]]:
        """Tokens and states, cached by text. Threads may share the encoder through this."""
        with self._lock:
            if new := sorted(set(sentences) - self._cache.keys()):
                tokens = self.tokenize(new)
                for text, own, states in zip(new, tokens, self.states(tokens), strict=True):
                    self._cache[text] = own, states.clone()
            for text in sentences:
                self._cache.move_to_end(text)
            found = [self._cache[text] for text in sentences]
            while len(self._cache) > _CACHE_SIZE:
                self._cache.popitem(last=False)
        return [own for own, _ in found], [states for _, states in found]


class Adapters(nn.Module):
    """Fine-tuning in few weights: a low-rank change to each linear layer (LoRA).

    Making them attaches them to the encoder for good.
    """

    def __init__(self, encoder: SentenceEncoder, rank: int = 16) -> None:
        super().__init__()
        layers = encoder.network.get_submodule("encoder").modules()
        self.changes = nn.ModuleList(
            _attached_change(layer, rank) for layer in list(layers) if isinstance(layer, nn.Linear)
        )


def _attached_change(layer: nn.Linear, rank: int) -> nn.Module:
    down = nn.Linear(layer.in_features, rank, bias=False)
    up = nn.Linear(rank, layer.out_features, bias=False)
    nn.init.zeros_(up.weight)
    change = nn.Sequential(down, up)
    layer.register_forward_hook(lambda _, inputs, output: output + change(inputs[0]))
    return change
