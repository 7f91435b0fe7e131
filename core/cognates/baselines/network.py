"""The Siamese convolutional network S-CNN (section 4.2.3), with either merge (5.2.1)."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from core.cognates.baselines.examples import Pair
from core.io.networks import as_arrays, as_tensors
from core.io.weights import WeightsSpec, open_weights, save_weights

# The word length and the filters are from section 4.3.2, the hidden size from section 5.2.
WORD_LETTERS = 20
_SPARE_ROWS = 256
FILTERS = 10
WORD_SIZE = FILTERS * ((WORD_LETTERS - 1) // 2)
HIDDEN = 100
SPEC = WeightsSpec("S-CNN", features=(f"the first {WORD_LETTERS} letters",))


@dataclass(frozen=True)
class LetterIndex:
    """A symbol is a letter or, if `by_language`, a language code and a letter, as in "sme:á".

    Row 0 is padding. The thesis lists the test languages' letters beforehand and leaves their
    weights random. Here such letters fall on spare rows, to the same effect.
    """

    symbols: Sequence[str]
    by_language: bool

    @classmethod
    def of(cls, words: Mapping[str, Iterable[str]], *, by_language: bool) -> Self:
        symbols = {
            f"{language}:{letter}" if by_language else letter
            for language, spellings in words.items()
            for letter in set("".join(spellings))
        }
        return cls(sorted(symbols), by_language)

    def __len__(self) -> int:
        return 1 + len(self.symbols) + _SPARE_ROWS

    def row(self, language: str, letter: str) -> int:
        symbol = f"{language}:{letter}" if self.by_language else letter
        spare = 1 + len(self.symbols) + zlib.crc32(symbol.encode()) % _SPARE_ROWS
        return self._rows.get(symbol, spare)

    def rows(self, language: str, words: Sequence[str]) -> NDArray[np.int32]:
        """A line for each word, cut or padded to the same length."""
        codes = np.array(words, f"U{WORD_LETTERS}").view(np.uint32).reshape(-1, WORD_LETTERS)
        used = np.unique(codes)
        rows = [self.row(language, chr(code)) if code else 0 for code in used.tolist()]
        return np.array(rows, np.int32)[np.searchsorted(used, codes)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {symbol: row for row, symbol in enumerate(self.symbols, start=1)}


class DifferenceMerge(nn.Module):
    size = WORD_SIZE

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return (a - b).abs()


class BilinearMerge(nn.Module):
    size = HIDDEN

    def __init__(self) -> None:
        super().__init__()
        bound = WORD_SIZE**-0.5
        shape = WORD_SIZE, WORD_SIZE, HIDDEN
        self.weight = nn.Parameter(torch.empty(shape).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(HIDDEN))

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        # The side with one word goes through the large tensor, and its partners share the result.
        weight: Tensor = self.weight
        one, many = a, b
        if a.shape[1] > 1:
            one, many, weight = b, a, weight.transpose(0, 1)
        return many @ (one @ weight.flatten(1)).view(-1, WORD_SIZE, HIDDEN) + self.bias


class WordPairCnn(nn.Module):
    """Letters are one-hot, or else the fixed `embeddings`, which have a line for each row."""

    embeddings: Tensor | None

    def __init__(
        self, alphabet: LetterIndex, *, bilinear: bool, embeddings: Tensor | None = None
    ) -> None:
        super().__init__()
        self.alphabet = alphabet
        self.register_buffer("embeddings", embeddings)
        height = len(alphabet) if embeddings is None else embeddings.shape[1]
        self.filters = nn.Parameter(nn.init.xavier_uniform_(torch.empty(height, 2 * FILTERS)))
        self.bias = nn.Parameter(torch.zeros(FILTERS))
        self.merge = BilinearMerge() if bilinear else DifferenceMerge()
        self.classifier = nn.Sequential(
            nn.Linear(self.merge.size, HIDDEN), nn.ReLU(), nn.Dropout(0.5), nn.Linear(HIDDEN, 1)
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_weights(path, SPEC) as (arrays, notes):
            tensors = as_tensors(arrays)
            alphabet = LetterIndex(notes["symbols"], notes["by_language"])
            bilinear, embeddings = "merge.weight" in tensors, tensors.get("embeddings")
            network = cls(alphabet, bilinear=bilinear, embeddings=embeddings)
            network.load_state_dict(tensors)
        return network.eval()

    def save(self, path: Path) -> None:
        save_weights(path, SPEC, as_arrays(self.state_dict()), asdict(self.alphabet))

    def letters(self, pairs: Sequence[Pair]) -> Tensor:
        """The alphabet's rows, by pair, side and place in the word."""
        words = [word for pair in pairs for word in (pair.word_a, pair.word_b)]
        places = defaultdict(list)
        for place, language in enumerate(code for p in pairs for code in (p[0], p[2])):
            places[language].append(place)
        rows = np.zeros((len(words), WORD_LETTERS), np.int32)
        for language, own in places.items():
            rows[own] = self.alphabet.rows(language, [words[place] for place in own])
        return torch.from_numpy(rows).view(-1, 2, WORD_LETTERS)

    def represent(self, letters: Tensor) -> Tensor:
        """Convolve with filters two letters wide, rectify and pool: a vector for each word."""
        # A filter's response to a one-hot letter is one of its rows, so a look-up does the sums.
        table = self.filters if self.embeddings is None else self.embeddings @ self.filters
        responses = functional.embedding(letters, functional.pad(table[1:], (0, 0, 1, 0)), 0)
        maps = responses[..., :-2, :FILTERS] + responses[..., 1:-1, FILTERS:]
        return (maps.unflatten(-2, (-1, 2)).max(-2).values + self.bias).relu().flatten(-2)

    def latent(self, letters: Tensor) -> Tensor:
        """The encoder of section 5.2.1: one merged vector for each pair."""
        words = self.represent(letters)
        return self.merge(words[:, :1], words[:, 1:]).squeeze(1)

    def forward(self, letters: Tensor) -> Tensor:
        """The log odds that each pair is related."""
        return self.classifier(self.latent(letters)).squeeze(-1)

    @torch.inference_mode()
    def probabilities(self, pairs: Sequence[Pair]) -> np.ndarray:
        return torch.cat([self(part) for part in self.letters(pairs).split(512)]).sigmoid().numpy()
