"""Discriminative training: a log-linear model of the next action, by gradient descent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.alignment import Chunks
from core.forms.feature_hashing import KeyIndex, index_keys, mix
from core.forms.kernels import kernel
from core.forms.letters import Integers, Letters
from core.forms.transducer.actions import (
    COPY,
    MOST_TRAITS,
    MOVE,
    WRITE,
    Alphabet,
    Reals,
    Traits,
    describe,
    letter_of,
    weigh,
)
from core.forms.transducer.features import (
    FACT_COUNT,
    OUT1,
    SLOT,
    TEMPLATE_MASK,
    THIS,
    Conditions,
    Templates,
    act,
    feature_keys,
    key_counts,
    survey,
)

Small = NDArray[np.uint32]

_EPOCHS, _RATE, _DROPOUT = 12, 0.1, 0.4
_DAMPING = 0.3
"""A feature learns more slowly by this power of its count, so that rare tags are heard."""


class Weights(NamedTuple):
    """Feature `f` adds `values[n]` to trait `traits[n]`, for n from `starts[f]` to the next start.

    A feature has weights only for the traits that it was seen with, which keeps the model small.
    """

    features: KeyIndex
    starts: Small
    traits: Traits
    values: Reals


class Walks(NamedTuple):
    """The right actions for many words end to end. Word `i` has `starts[i]` to the next start."""

    actions: Integers
    starts: Integers


class _Steps(NamedTuple):
    actions: Integers
    letters: Integers
    features: Small
    starts: Integers


def walks_of(sources: Sequence[str], cuts: Sequence[Chunks], letters: str) -> Walks:
    writing = {letter: WRITE + number for number, letter in enumerate(letters)}
    actions: list[int] = []
    starts = [0]
    for source, chunks in zip(sources, cuts, strict=True):
        for this, chunk in zip(["", *source, ""], chunks, strict=True):
            if this and chunk.endswith(this):
                actions += [*map(writing.__getitem__, chunk[:-1]), COPY]
            else:
                actions += [*map(writing.__getitem__, chunk), MOVE]
        starts.append(len(actions))
    return Walks(np.array(actions, np.int64), np.array(starts, np.int64))


def learn(
    sources: Letters,
    conditions: Conditions,
    walks: Walks,
    *,
    templates: Templates,
    alphabet: Alphabet,
    backward: bool,
) -> Weights:
    per_step = np.repeat(key_counts(templates, conditions), np.diff(walks.starts))
    starts = np.cumsum(np.append(0, per_step))
    keys = np.empty(starts[-1] + len(templates.facts), np.int64)
    letters = _trace(sources, conditions, walks, templates, alphabet, backward, keys)
    distinct, features, counts = np.unique(
        keys[: starts[-1]], return_inverse=True, return_counts=True
    )
    rates = (_RATE * templates.rates[distinct & TEMPLATE_MASK] / counts**_DAMPING).astype(
        np.float32
    )
    steps = _Steps(walks.actions, letters, features.astype(np.uint32), starts)
    seen = np.zeros((len(distinct), alphabet.trait_count + 1), np.bool_)
    _mark_traits(steps, alphabet, seen)
    owners, traits = np.nonzero(seen[:, :-1])
    weights = Weights(
        index_keys(distinct),
        np.searchsorted(owners, np.arange(len(distinct) + 1)).astype(np.uint32),
        traits.astype(np.uint32),
        np.zeros(len(traits), np.float32),
    )
    random = np.random.default_rng(0)
    for epoch in range(_EPOCHS):
        order = random.permutation(len(walks.actions))
        _descend(steps, order, weights, alphabet, rates * (1 - epoch / _EPOCHS), epoch)
    return weights


@kernel()
def _trace(
    sources: Letters,
    conditions: Conditions,
    walks: Walks,
    templates: Templates,
    alphabet: Alphabet,
    backward: bool,
    keys: Integers,
) -> Integers:
    """Fill in every step's feature keys. Returns each step's source letter and last letter."""
    letters = np.empty((len(walks.actions), 2), np.int64)
    filled = 0
    for word in range(len(walks.starts) - 1):
        slots = survey(sources.codes[sources.starts[word] : sources.starts[word + 1]], backward)
        facts = np.zeros(FACT_COUNT, np.int64)
        facts[:SLOT] = slots[0]
        for step in range(walks.starts[word], walks.starts[word + 1]):
            filled += feature_keys(facts, templates, conditions, word, keys[filled:])
            letters[step, 0], letters[step, 1] = facts[THIS], facts[OUT1]
            action = walks.actions[step]
            act(facts, slots, letter_of(action, facts[THIS], alphabet.codes), action < WRITE)
    return letters


@kernel()
def _mark_traits(steps: _Steps, alphabet: Alphabet, seen: NDArray[np.bool_]) -> None:
    traits = np.empty((WRITE + len(alphabet.codes), MOST_TRAITS), np.uint32)
    for step, action in enumerate(steps.actions):
        describe(alphabet, steps.letters[step, 0], steps.letters[step, 1], traits)
        for at in range(steps.starts[step], steps.starts[step + 1]):
            for column in range(MOST_TRAITS):
                seen[steps.features[at], traits[action, column]] = True


@kernel(fastmath=True)
def _descend(
    steps: _Steps,
    order: Integers,
    weights: Weights,
    alphabet: Alphabet,
    rates: Reals,
    seed: int,
) -> None:
    """One epoch. Dropping features at random stops a few rows from being learned by heart."""
    traits = np.empty((WRITE + len(alphabet.codes), MOST_TRAITS), np.uint32)
    chances = np.empty(len(traits), np.float32)
    kept = np.empty(len(weights.starts), np.uint32)
    gain = np.float32(1 / (1 - _DROPOUT))
    for step in order:
        scores, slopes = np.zeros((2, alphabet.trait_count + 1), np.float32)
        count = 0
        for at in range(steps.starts[step], steps.starts[step + 1]):
            kept[count] = steps.features[at]
            count += mix(seed, at) >> 20 & 1023 >= 1024 * _DROPOUT
        for feature in kept[:count]:
            for entry in range(weights.starts[feature], weights.starts[feature + 1]):
                scores[weights.traits[entry]] += gain * weights.values[entry]
        describe(alphabet, steps.letters[step, 0], steps.letters[step, 1], traits)
        weigh(scores, traits, steps.letters[step, 0], chances)
        if chances[steps.actions[step]] > 0.998:
            continue
        chances[steps.actions[step]] -= 1
        for action in range(len(chances)):
            for column in range(MOST_TRAITS):
                slopes[traits[action, column]] += chances[action]
        for feature in kept[:count]:
            for entry in range(weights.starts[feature], weights.starts[feature + 1]):
                weights.values[entry] -= rates[feature] * slopes[weights.traits[entry]]
