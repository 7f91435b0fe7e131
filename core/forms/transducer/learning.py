"""Discriminative training: a log-linear model of the next action, by gradient descent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.alignment import Chunks
from core.forms.feature_hashing import KeyIndex, index_keys, mix
from core.forms.kernels import kernel
from core.forms.letters import Integers, Letters
from core.forms.transducer import actions, features
from core.forms.transducer.actions import COPY, MOST_TRAITS, MOVE, WRITE, OutputAlphabet, Reals
from core.forms.transducer.features import OUT1, SLOT, STATE_SIZE, THIS, Conditions, Templates
from core.forms.transducer.witnesses import (
    FIRST_TEMPLATE,
    WITNESS_RATES,
    Witnesses,
    languages_of,
    witness_keys,
)

UInts = NDArray[np.uint32]

# All are a judgement.
EPOCHS, _RATE, _DROPOUT = 12, 0.1, 0.4
_DAMPING = 0.3
"""A feature's learning rate is divided by this power of its count, to favour rare tags."""


class Weights(NamedTuple):
    """Feature `f` adds `values[n]` to trait `traits[n]`, for n from `starts[f]` to the next start.

    A feature has weights only for the traits that it was seen with, which keeps the model small.
    """

    features: KeyIndex
    starts: UInts
    traits: UInts
    values: Reals


class OracleActions(NamedTuple):
    """The correct actions of many words end to end. Word `i`'s begin at `starts[i]`."""

    actions: Integers
    starts: Integers


class _Examples(NamedTuple):
    """Every step of every training word.

    Step `i` has its correct action, its source and last written letter, the witnesses' votes, and
    the features `starts[i]` to `starts[i + 1]`.
    """

    actions: Integers
    letters: Integers
    votes: Integers
    features: UInts
    starts: Integers
    alphabet: OutputAlphabet


def oracle_actions(
    sources: Sequence[str], alignments: Sequence[Chunks], letters: str
) -> OracleActions:
    """The actions that turn each source into its aligned form. Copying is preferred to writing."""
    writing = {letter: WRITE + number for number, letter in enumerate(letters)}
    taken: list[int] = []
    starts = [0]
    for source, chunks in zip(sources, alignments, strict=True):
        for this, chunk in zip(["", *source, ""], chunks, strict=True):
            if this and chunk.endswith(this):
                taken += [*map(writing.__getitem__, chunk[:-1]), COPY]
            else:
                taken += [*map(writing.__getitem__, chunk), MOVE]
        starts.append(len(taken))
    return OracleActions(np.array(taken, np.int64), np.array(starts, np.int64))


def key_counts(templates: Templates, conditions: Conditions, witnesses: Witnesses) -> Integers:
    """How many features each word has at each step."""
    totals = np.cumsum(np.append(0, np.diff(templates.starts)[conditions.groups]))
    return np.diff(totals[conditions.starts] + len(WITNESS_RATES) * witnesses.starts)


def learn(
    sources: Letters,
    conditions: Conditions,
    witnesses: Witnesses,
    oracle: OracleActions,
    templates: Templates,
    alphabet: OutputAlphabet,
    backward: bool,
    epochs: int,
) -> Weights:
    """Fit the weights that predict the oracle's action at each step."""
    per_step = np.repeat(key_counts(templates, conditions, witnesses), np.diff(oracle.starts))
    starts = np.cumsum(np.append(0, per_step))
    total = starts[-1]
    keys = np.empty(total + len(templates.fields), np.int64)
    letters, votes = _extract_features(
        sources, conditions, witnesses, oracle, templates, alphabet, backward, keys
    )
    distinct, places, counts = np.unique(keys[:total], return_inverse=True, return_counts=True)
    template = distinct & features.TEMPLATE_MASK
    template_rates = np.append(np.resize(templates.rates, FIRST_TEMPLATE), WITNESS_RATES)
    rates = (_RATE * template_rates[template] / counts**_DAMPING).astype(np.float32)
    steps = _Examples(oracle.actions, letters, votes, places.astype(np.uint32), starts, alphabet)
    padding, voting = alphabet.trait_count, np.flatnonzero(template >= FIRST_TEMPLATE)
    seen = np.zeros((len(distinct), padding + 1 + witnesses.language_count), np.bool_)
    _mark_traits(steps, seen)
    seen[:, padding] = False
    # Only a witness's own features weigh its vote, whose trait comes after the padding.
    seen[voting, padding + 1 + languages_of(distinct[voting])] = True
    owners, traits = np.nonzero(seen)
    weights = Weights(
        index_keys(distinct),
        np.searchsorted(owners, np.arange(len(distinct) + 1)).astype(np.uint32),
        traits.astype(np.uint32),
        np.zeros(len(traits), np.float32),
    )
    random = np.random.default_rng(0)
    for epoch in range(epochs):
        order = random.permutation(len(oracle.actions))
        _sgd_epoch(steps, order, weights, rates * (1 - epoch / epochs), epoch)
    return weights


@kernel()
def _extract_features(
    sources: Letters,
    conditions: Conditions,
    witnesses: Witnesses,
    oracle: OracleActions,
    templates: Templates,
    alphabet: OutputAlphabet,
    backward: bool,
    keys: Integers,
) -> tuple[Integers, Integers]:
    """Fill in every step's feature keys. Returns each step's source and last letter, and votes."""
    votes = np.empty((len(oracle.actions), witnesses.language_count), np.int64)
    letters = np.empty((len(oracle.actions), 2), np.int64)
    filled = 0
    for word in range(len(oracle.starts) - 1):
        slots = features.slot_context(sources, word, backward)
        state = np.zeros(STATE_SIZE, np.int64)
        state[:SLOT] = slots[0]
        for step in range(oracle.starts[word], oracle.starts[word + 1]):
            filled += features.feature_keys(state, templates, conditions, word, keys[filled:])
            rest = keys[filled:]
            filled += witness_keys(state, witnesses, word, alphabet.codes, rest, votes[step])
            letters[step, 0], letters[step, 1] = state[THIS], state[OUT1]
            action = oracle.actions[step]
            letter = actions.letter_of(action, state[THIS], alphabet.codes)
            features.apply_action(state, slots, letter, action < WRITE)
    return letters, votes


@kernel()
def _mark_traits(steps: _Examples, seen: NDArray[np.bool_]) -> None:
    """Set `seen[feature, trait]` wherever a feature occurs with a trait of the correct action."""
    traits = np.empty((WRITE + len(steps.alphabet.codes), MOST_TRAITS), np.uint32)
    for step, action in enumerate(steps.actions):
        actions.fill_traits(steps.alphabet, steps.letters[step, 0], steps.letters[step, 1], traits)
        for at in range(steps.starts[step], steps.starts[step + 1]):
            for column in range(MOST_TRAITS):
                seen[steps.features[at], traits[action, column]] = True


@kernel(fastmath=True)
def sum_weights(
    weights: Weights, active: UInts | Integers, scale: np.float32, scores: Reals
) -> None:
    """Fill in each trait's score. `active` are feature numbers, with -1 for an unknown one."""
    _, starts, traits, values = weights
    scores[:] = 0
    for feature in active:
        if feature >= 0:
            for entry in range(starts[feature], starts[feature + 1]):
                scores[traits[entry]] += scale * values[entry]


@kernel(fastmath=True)
def _sgd_epoch(
    steps: _Examples, order: Integers, weights: Weights, rates: Reals, seed: int
) -> None:
    """One epoch of stochastic gradient descent, with feature dropout against overfitting."""
    traits = np.empty((WRITE + len(steps.alphabet.codes), MOST_TRAITS), np.uint32)
    probs = np.empty(len(traits), np.float32)
    kept = np.empty(len(weights.starts), np.uint32)
    gain = np.float32(1 / (1 - _DROPOUT))
    for step in order:
        votes, first_vote = steps.votes[step], steps.alphabet.trait_count + 1
        scores, gradients = np.zeros((2, first_vote + len(votes)), np.float32)
        count = 0
        for at in range(steps.starts[step], steps.starts[step + 1]):
            kept[count] = steps.features[at]
            count += mix(seed, at) >> 20 & 1023 >= 1024 * _DROPOUT
        sum_weights(weights, kept[:count], gain, scores)
        actions.fill_traits(steps.alphabet, steps.letters[step, 0], steps.letters[step, 1], traits)
        actions.action_softmax(scores, traits, steps.letters[step, 0], votes, probs)
        if probs[steps.actions[step]] > 0.998:
            continue
        probs[steps.actions[step]] -= 1
        for action in range(len(probs)):
            for column in range(MOST_TRAITS):
                gradients[traits[action, column]] += probs[action]
        for language, action in enumerate(votes):
            gradients[first_vote + language] = probs[action] if action >= 0 else 0
        for feature in kept[:count]:
            for entry in range(weights.starts[feature], weights.starts[feature + 1]):
                weights.values[entry] -= rates[feature] * gradients[weights.traits[entry]]
