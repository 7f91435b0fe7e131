"""The likeliest forms of a word, by best-first beam search (Meister et al. 2020)."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.feature_hashing import KeyIndex, find, mix
from core.forms.kernels import kernel
from core.forms.letters import EDGE, POINT_SHIFT, Integers, Letters
from core.forms.transducer import actions, features
from core.forms.transducer.actions import MOST_TRAITS, MOVE, WRITE, OutputAlphabet
from core.forms.transducer.features import OUT1, SLOT, STATE_SIZE, THIS, Conditions, Templates
from core.forms.transducer.learning import Weights, sum_weights
from core.forms.transducer.witnesses import Witnesses, witness_keys

_LONGEST_CHUNK = 40
_COST_A_LETTER = 0.5  # A judgement.
_PARENT, _LETTER = STATE_SIZE, STATE_SIZE + 1


class TransducerParts(NamedTuple):
    templates: Templates
    alphabet: OutputAlphabet
    weights: Weights
    backward: bool


class Beam(NamedTuple):
    """How widely to search. Costs are negative log-probabilities.

    A path is given up when it is `margin` behind the best one at the same place. If `allowed` has
    keys, only forms with these beginnings are searched, word `i`'s from `seeds[i]`. A path is then
    also given up when it costs more than `margin` and a little for each letter.
    """

    width: int
    margin: float
    allowed: KeyIndex
    seeds: Integers


class BeamOutput(NamedTuple):
    """For each word and rank, a form's code points as written, and its log-probability."""

    points: NDArray[np.uint32]
    scores: NDArray[np.float64]


@kernel()
def search(
    model: TransducerParts,
    sources: Letters,
    conditions: Conditions,
    witnesses: Witnesses,
    beam: Beam,
    found: BeamOutput,
    keys: Integers,
) -> None:
    """Fill in `found`. A form comes once for each way of writing it. `keys` is working space."""
    templates, alphabet, weights, backward = model
    width, margin, allowed, seeds = beam
    codes, index, is_free = alphabet.codes, weights.features, len(allowed.keys) == 0
    traits = np.empty((WRITE + len(codes), MOST_TRAITS), np.uint32)
    probs, votes = np.empty(len(traits), np.float32), np.empty(witnesses.language_count, np.int64)
    scores = np.empty(alphabet.trait_count + 1 + len(votes), np.float32)
    for word in range(len(seeds)):
        slots = features.slot_context(sources, word, backward)
        visits = np.zeros((len(slots) + 1, _LONGEST_CHUNK + 1), np.int32)
        least = np.full(visits.shape, np.inf)
        nodes = np.empty((width * (4 * len(slots) + 2 * _LONGEST_CHUNK), _LETTER + 1), np.int64)
        nodes[0] = 0
        nodes[0, features.WRITTEN] = seeds[word]
        frontier, used = [(0.0, 0, EDGE, False)], 1
        while frontier and visits[-1, 0] < width and used < len(nodes):
            cost, parent, letter, moves_on = heapq.heappop(frontier)
            slot = nodes[parent, SLOT] + moves_on
            size = 0 if moves_on else nodes[parent, features.CHUNK_SIZE] + (letter != EDGE)
            if visits[slot, size] == width or cost > least[slot, size] + margin:
                continue
            visits[slot, size] += 1
            least[slot, size] = min(least[slot, size], cost)
            state = nodes[used]
            for number in range(STATE_SIZE):
                state[number] = nodes[parent, number]
            state[_PARENT], state[_LETTER] = parent, letter
            features.apply_action(state, slots, letter, moves_on)
            if slot == len(slots):
                _backtrace(nodes, used, found.points[word, visits[-1, 0] - 1])
                found.scores[word, visits[-1, 0] - 1] = -cost
                continue
            count = features.feature_keys(state, templates, conditions, word, keys)
            count += witness_keys(state, witnesses, word, codes, keys[count:], votes)
            # Finding all the features first lets the processor wait for many of them at once.
            for at in range(count):
                keys[at] = find(index, keys[at])
            sum_weights(weights, keys[:count], np.float32(1), scores)
            actions.fill_traits(alphabet, state[THIS], state[OUT1], traits)
            actions.action_softmax(scores, traits, state[THIS], votes, probs)
            ceiling = cost + margin if is_free else margin + _COST_A_LETTER * slot
            needed = np.exp(cost - ceiling)
            for action in range(len(probs) if size < _LONGEST_CHUNK else WRITE):
                # A free search can always move on, so that every word gets some form.
                if probs[action] > needed or (is_free and action == MOVE):
                    letter = actions.letter_of(action, state[THIS], codes)
                    is_silent = letter == EDGE and slot < len(slots) - 1
                    if (
                        is_free
                        or is_silent
                        or find(allowed, mix(state[features.WRITTEN], letter)) >= 0
                    ):
                        total = cost - np.log(np.float64(probs[action]))
                        heapq.heappush(frontier, (total, used, letter, action < WRITE))
            used += 1


@kernel()
def _backtrace(nodes: Integers, node: int, points: NDArray[np.uint32]) -> None:
    """Write the letters on the way to a node, last first."""
    size = 0
    while node > 0 and size < len(points):
        if nodes[node, _LETTER] != EDGE:
            points[size] = nodes[node, _LETTER] >> POINT_SHIFT
            size += 1
        node = nodes[node, _PARENT]
