"""The network that turns two word lists into the log odds that each pair is cognate.

It is written once for two array libraries. Here it runs on NumPy, so that no ranking waits for
torch. Pre-training (`benchmarks/weights/transfer.py`) overrides the few methods that differ.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit

from core.cognates.transfer import lattice
from core.cognates.transfer.adaptation import PairStatistics, pair_statistics
from core.cognates.transfer.features import Floats, WordFeatures, pair_features

Array = Any
"""A NumPy array, or a torch tensor in pre-training."""

_BELIEF_ROUNDS = 3
# Bounds on log weights, which keep their products finite on any input.
_LARGEST_WEIGHT, _LARGEST_LOG_ODDS = 6.0, 30.0


class Network:
    """`weights` has a matrix and a bias for each layer that `_layer` is called with."""

    xp: Any = np
    adaptations = 2
    """How often the second pass is made. Chosen on the development data."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def predict(
        self, a: WordFeatures, b: WordFeatures, decided: Floats | None = None, evidence: Array = 0
    ) -> tuple[Array, Array]:
        """Every pair's log odds, before and after adapting to the two lists.

        `decided` is 1 for a confirmed pair, 0 for a rejected one and NaN for the rest. `evidence`
        is the log odds from other things than sounds. Shapes: (words of a, words of b).
        """
        (sounds_a, places_a, prior_a), (sounds_b, places_b, prior_b) = map(self._read, (a, b))
        table = self._substitutions(sounds_a, sounds_b, pair_features(a, b))[a.symbol]
        priors = prior_a[:, None] + prior_b + evidence + (2 - float(np.log(len(a) * len(b))) / 2)
        start = places_a, places_b, table
        first = last = self._competing("first", self._aligned(a, b, *start) + priors)
        adapted = start
        for _ in range(self.adaptations):
            probabilities = _with_decisions(expit(self._numpy(last)), decided)
            found = pair_statistics(a, b, self._lattice_weights(a, b, *adapted), probabilities)
            adapted = self._adapted(found, *start)
            share = self.weights["cognate share"] * found.cognate_share
            last = self._competing("second", self._aligned(a, b, *adapted) + priors + share)
        return first, last

    def position_weights(self, words: WordFeatures) -> Floats:
        """The first pass's weights for each position of one list (see `lattice`)."""
        return self._bounded_exp(self._read(words)[1])

    def match_weights(self, words: WordFeatures) -> Floats:
        """The first pass's weight for matching each two of the list's symbols."""
        sounds = self._sounds(words)
        return self._bounded_exp(self._substitutions(sounds, sounds, pair_features(words, words)))

    def _adapted(
        self, found: PairStatistics, places_a: Array, places_b: Array, table: Array
    ) -> tuple[Array, Array, Array]:
        """The first pass's log weights, corrected by what the likely cognates show."""
        counts = self._joined(found.correspondences, table[..., None] / 2)
        table = table + (self._two_layers("counts", counts) + self._layer("direct", counts))[..., 0]
        places_a, places_b = (
            places + self._two_layers("survival", self._joined(survival, places / 2))
            for places, survival in zip((places_a, places_b), found.survival, strict=True)
        )
        return places_a, places_b, table

    def _sounds(self, words: WordFeatures) -> Array:
        return self.xp.tanh(self._layer("sound", self.xp.asarray(words.sounds)))

    def _read(self, words: WordFeatures) -> tuple[Array, Array, Array]:
        """Each symbol's vector, each position's log weights (see `lattice`), each word's prior."""
        sounds = self._sounds(words)
        padded = self.xp.concatenate([sounds, 0 * sounds[:1]])
        window = (padded[symbols] for symbols in (words.symbol, words.previous, words.following))
        outputs = self._two_layers("context", self._joined(words.contexts, *window))
        sums, (starts, stops) = outputs[:, -1].cumsum(0), (words.starts[:-1], words.starts[1:])
        return sounds, outputs[:, :-1], sums[stops - 1] - sums[starts] + outputs[starts, -1]

    def _substitutions(self, a: Array, b: Array, features: Floats) -> Array:
        """The log weight of matching each symbol of a with each of b. It is symmetric."""
        compared = self.xp.asarray(features[..., :-2])
        own_a = self._layer("own", self._joined(features[:, 0, -2:-1], a))
        own_b = self._layer("own", self._joined(features[0, :, -1:], b))
        both = self._layer("both", self._joined(features[..., :-2], a[:, None] * b))
        hidden = (both + own_a[:, None] + own_b).clip(min=0)
        return (self._layer("match", hidden) + self._layer("likeness", compared))[..., 0]

    def _competing(self, name: str, log_odds: Array) -> Array:
        """Belief propagation over matchings, in which a word has one cognate or none.

        Words do have several, so the weight of the penalty is learned.
        """
        shift, scale, penalty, bias = self.weights[name]
        alone = log_odds + shift
        # Doubles, since a pair's odds are subtracted from a sum that they may dominate.
        odds = self.xp.exp(alone.clip(max=_LARGEST_LOG_ODDS)) * self.xp.asarray(np.ones(1))
        rivals_a = rivals_b = 1
        for _ in range(_BELIEF_ROUNDS):
            offers = odds / rivals_b
            rivals_a = 1 + (offers.sum(1)[:, None] - offers).clip(min=0)
            offers = odds / rivals_a
            rivals_b = 1 + (offers.sum(0) - offers).clip(min=0)
        return scale * alone - penalty * self.xp.log(rivals_a * rivals_b) + bias

    def _aligned(self, a: WordFeatures, b: WordFeatures, *log_weights: Array) -> Array:
        rows = np.indices((len(a), len(b))).reshape(2, -1)
        totals = lattice.log_totals(*rows, *self._lattice_weights(a, b, *log_weights))
        return totals.reshape(len(a), len(b))

    def _lattice_weights(
        self, a: WordFeatures, b: WordFeatures, *log_weights: Array
    ) -> lattice.Weights:
        places_a, places_b, table = map(self._bounded_exp, log_weights)
        return (a.starts, np.arange(len(table)), places_a), (b.starts, b.symbol, places_b), table

    def _bounded_exp(self, log_weights: Array) -> Floats:
        return np.exp(self._numpy(log_weights).clip(max=_LARGEST_WEIGHT), order="C")

    def _layer(self, name: str, inputs: Array) -> Array:
        return inputs @ self.weights[name] + self.weights[f"{name} bias"]

    def _two_layers(self, name: str, inputs: Array) -> Array:
        return self._layer(f"{name} out", self._layer(name, inputs).clip(min=0))

    def _joined(self, features: Floats, *learned: Array) -> Array:
        return self.xp.concatenate([self.xp.asarray(features), *learned], axis=-1)

    def _numpy(self, array: Array) -> Floats:
        return np.asarray(array, np.float32)


def _with_decisions(probabilities: Floats, decided: Floats | None) -> Floats:
    """A word with a confirmed cognate loses its guessed ones."""
    if decided is None:
        return probabilities
    confirmed = decided == 1
    is_open = ~confirmed.any(axis=1, keepdims=True) & ~confirmed.any(axis=0)
    return np.where(np.isnan(decided), probabilities * is_open, decided).astype(np.float32)
