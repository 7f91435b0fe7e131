"""The likeliest forms of a word, by best-first beam search (Meister et al. 2020)."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.feature_hashing import KeyIndex, find, mix
from core.forms.kernels import kernel
from core.forms.letters import EDGE, POINT_SHIFT, Integers, Letters
from core.forms.transducer.actions import (
    MOST_TRAITS,
    MOVE,
    WRITE,
    Alphabet,
    Reals,
    describe,
    letter_of,
    weigh,
)
from core.forms.transducer.features import (
    CHUNK_SIZE,
    FACT_COUNT,
    OUT1,
    SLOT,
    THIS,
    WRITTEN,
    Conditions,
    Templates,
    act,
    feature_keys,
    survey,
)
from core.forms.transducer.learning import Weights

_LONGEST_CHUNK = 40
_COST_A_LETTER = 0.5
_PARENT, _LETTER = FACT_COUNT, FACT_COUNT + 1


class Model(NamedTuple):
    templates: Templates
    alphabet: Alphabet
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


class Found(NamedTuple):
    """For each word and rank, a form's code points as written, and its log-probability."""

    points: NDArray[np.uint32]
    scores: NDArray[np.float64]


@kernel()
def search(
    model: Model, sources: Letters, conditions: Conditions, beam: Beam, found: Found, keys: Integers
) -> None:
    """Fill in `found`. A form comes once for each way of writing it. `keys` is working space."""
    templates, alphabet, weights, backward = model
    width, margin, allowed, seeds = beam
    codes, is_free = alphabet.codes, len(allowed.keys) == 0
    traits = np.empty((WRITE + len(codes), MOST_TRAITS), np.uint32)
    chances, scores = np.empty(len(traits), np.float32), np.empty(alphabet.trait_count + 1, "f4")
    for word in range(len(seeds)):
        slots = survey(sources.codes[sources.starts[word] : sources.starts[word + 1]], backward)
        visits = np.zeros((len(slots) + 1, _LONGEST_CHUNK + 1), np.int32)
        least = np.full(visits.shape, np.inf)
        nodes = np.empty((width * (4 * len(slots) + 2 * _LONGEST_CHUNK), _LETTER + 1), np.int64)
        nodes[0] = 0
        nodes[0, WRITTEN] = seeds[word]
        waiting, used = [(0.0, 0, EDGE, False)], 1
        while waiting and visits[-1, 0] < width and used < len(nodes):
            cost, parent, letter, moves_on = heapq.heappop(waiting)
            slot = nodes[parent, SLOT] + moves_on
            size = 0 if moves_on else nodes[parent, CHUNK_SIZE] + (letter != EDGE)
            if visits[slot, size] == width or cost > least[slot, size] + margin:
                continue
            visits[slot, size] += 1
            least[slot, size] = min(least[slot, size], cost)
            facts = nodes[used]
            for number in range(FACT_COUNT):
                facts[number] = nodes[parent, number]
            facts[_PARENT], facts[_LETTER] = parent, letter
            act(facts, slots, letter, moves_on)
            if slot == len(slots):
                _spell(nodes, used, found.points[word, visits[-1, 0] - 1])
                found.scores[word, visits[-1, 0] - 1] = -cost
                continue
            _add_up(weights, keys, feature_keys(facts, templates, conditions, word, keys), scores)
            describe(alphabet, facts[THIS], facts[OUT1], traits)
            weigh(scores, traits, facts[THIS], chances)
            ceiling = cost + margin if is_free else margin + _COST_A_LETTER * slot
            needed = np.exp(cost - ceiling)
            for action in range(len(chances) if size < _LONGEST_CHUNK else WRITE):
                # A free search can always move on, so that every word gets some form.
                if chances[action] > needed or (is_free and action == MOVE):
                    letter = letter_of(action, facts[THIS], codes)
                    is_silent = letter == EDGE and slot < len(slots) - 1
                    if is_free or is_silent or find(allowed, mix(facts[WRITTEN], letter)) >= 0:
                        total = cost - np.log(np.float64(chances[action]))
                        heapq.heappush(waiting, (total, used, letter, action < WRITE))
            used += 1


@kernel()
def _add_up(weights: Weights, keys: Integers, count: int, scores: Reals) -> None:
    """Fill in each trait's score."""
    features, starts, traits, values = weights
    scores[:] = 0
    # Finding all the features first lets the processor wait for many of them at once.
    for at in range(count):
        keys[at] = find(features, keys[at])
    for at in range(count):
        if keys[at] >= 0:
            for entry in range(starts[keys[at]], starts[keys[at] + 1]):
                scores[traits[entry]] += values[entry]


@kernel()
def _spell(nodes: Integers, node: int, points: NDArray[np.uint32]) -> None:
    """Write the letters on the way to a node, last first."""
    size = 0
    while node > 0 and size < len(points):
        if nodes[node, _LETTER] != EDGE:
            points[size] = nodes[node, _LETTER] >> POINT_SHIFT
            size += 1
        node = nodes[node, _PARENT]
