"""The transducer's actions: move on, copy the source letter and move on, or write a letter.

Weights belong to an action's *traits*, such as "adds an accent", and not to the action. So what is
learned of `a` to `ā` carries over to `o` to `ō`, and of doubling `k` to doubling `p`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.kernels import kernel
from core.forms.letters import BASE_MASK, EDGE, Integers, accents_of, base_of, code_of, kind_of

Reals = NDArray[np.float32]
Traits = NDArray[np.uint32]

MOVE, COPY, WRITE = range(3)
"""Action `WRITE + n` writes letter `n`. These are also the first three traits."""
_DOUBLES, _ACCENTS, _REPEATS, _FIRST_LETTER_TRAIT = range(3, 7)
MOST_TRAITS = 7


class OutputAlphabet(NamedTuple):
    """The letters that can be written, sorted, each with its four traits."""

    codes: Integers
    traits: Integers
    trait_count: int


def alphabet_of(letters: str) -> OutputAlphabet:
    numbers: dict[tuple[int, str], int] = {}
    traits = [
        [
            numbers.setdefault(trait, _FIRST_LETTER_TRAIT + len(numbers))
            for trait in enumerate((letter, base_of(letter), _accent(letter), str(kind_of(letter))))
        ]
        for letter in letters
    ]
    codes = np.array([code_of(letter) for letter in letters], np.int64)
    return OutputAlphabet(codes, np.array(traits, np.int64), _FIRST_LETTER_TRAIT + len(numbers))


def _accent(letter: str) -> str:
    return f"{accents_of(letter)}{kind_of(letter)}"


@kernel()
def fill_traits(alphabet: OutputAlphabet, this: int, last: int, traits: Traits) -> None:
    """Fill `traits`, shape (actions, MOST_TRAITS), padded with `alphabet.trait_count`.

    `this` is the current source letter, and `last` the letter written last.
    """
    padding = alphabet.trait_count
    for column in range(MOST_TRAITS):
        traits[MOVE, column] = traits[COPY, column] = padding
    traits[MOVE, 0], traits[COPY, 0] = MOVE, COPY
    codes, of_letters = alphabet.codes, alphabet.traits
    for letter in range(len(codes)):
        action, code = WRITE + letter, codes[letter]
        same_base = code & BASE_MASK == this & BASE_MASK
        traits[action, 0] = WRITE
        traits[action, 1] = _DOUBLES if code == this else _ACCENTS if same_base else padding
        traits[action, 2] = _REPEATS if code == last else padding
        for column in range(4):
            traits[action, 3 + column] = of_letters[letter, column]
            if code == this:
                traits[COPY, 3 + column] = of_letters[letter, column]


@kernel(fastmath=True)
def action_softmax(
    trait_scores: Reals, traits: Traits, this: int, votes: Integers, probs: Reals
) -> None:
    """Fill `probs` with the softmax of the actions' scores, each the sum of its traits' scores.

    The last traits are one for each language in `votes`: to be the action that it votes for.
    """
    probs[:] = 0
    for language, action in enumerate(votes):
        if action >= 0:
            probs[action] += trait_scores[len(trait_scores) - len(votes) + language]
    top = np.float32(-1e30)
    for action in range(len(probs)):
        score = np.float32(-1e9) if action == COPY and this == EDGE else probs[action]
        for column in range(MOST_TRAITS):
            score += trait_scores[traits[action, column]]
        probs[action], top = score, max(top, score)
    total = np.float32(0.0)
    for action in range(len(probs)):
        probs[action] = np.exp(max(probs[action] - top, np.float32(-60.0)))
        total += probs[action]
    for action in range(len(probs)):
        probs[action] /= total


@kernel(inline="always")
def letter_of(action: int, this: int, codes: Integers) -> int:
    return EDGE if action == MOVE else this if action == COPY else codes[action - WRITE]
