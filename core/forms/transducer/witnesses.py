"""Witnesses: cognates in other languages, aligned with the word that the transducer walks over.

At each step a witness *votes* for the action that would write its own letters. It also adds
features, whose weights say what its letter becomes, and how far its vote is to be trusted there.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.forms.alignment import Chunks
from core.forms.feature_hashing import mix
from core.forms.kernels import kernel
from core.forms.letters import EDGE, KIND_MASK, Integers, Letters, encode
from core.forms.transducer.actions import COPY, MOVE, WRITE
from core.forms.transducer.features import CHUNK, CHUNK_SIZE, OUT1, SLOT, TEMPLATE_MASK, THIS

MOST_LANGUAGES = 256
"""A witness's feature has its language's number in the second byte of its key."""
WITNESS_RATES = np.array([1.6, 0.8, 1.6, 0.55, 0.55, 0.1, 0.1], np.float32)
"""The learning rate of each template in `witness_keys`, chosen on development data."""
FIRST_TEMPLATE = TEMPLATE_MASK + 1 - len(WITNESS_RATES)
NO_VOTE = -1


class Witness(NamedTuple):
    language: int
    chunks: Chunks


class Witnesses(NamedTuple):
    """The witnesses of many words, end to end. Word `i` has `starts[i]` to `starts[i + 1]`.

    `spans` are the numbers of each witness's first chunk, and of the one after its last.
    """

    chunks: Letters
    spans: Integers
    languages: Integers
    starts: Integers
    language_count: int


def languages_of(keys: Integers) -> Integers:
    """The language of each of these witnesses' features."""
    return (keys >> 8) % MOST_LANGUAGES


def compile_witnesses(words: Sequence[Sequence[Witness]], *, backward: bool) -> Witnesses:
    flat = [witness for witnesses in words for witness in witnesses]
    codes, starts = encode([chunk for witness in flat for chunk in witness.chunks])
    bounds = np.cumsum([0, *(len(witness.chunks) for witness in flat)])
    spans = np.column_stack([bounds[:-1], bounds[1:]])
    if backward:
        codes, starts = codes[::-1].copy(), len(codes) - starts[::-1]
        spans = bounds[-1] - spans[:, ::-1]
    languages = np.array([witness.language for witness in flat], np.int64)
    firsts, count = np.cumsum([0, *map(len, words)]), int(languages.max(initial=-1)) + 1
    return Witnesses(Letters(codes, starts), spans, languages, firsts, count)


@kernel()
def witness_keys(
    state: Integers,
    witnesses: Witnesses,
    word: int,
    alphabet: Integers,
    keys: Integers,
    votes: Integers,
) -> int:
    """Fill in each language's vote, and `keys` from its start. Returns how many keys there are."""
    (codes, starts), spans, languages, firsts, _ = witnesses
    votes[:] = NO_VOTE
    count, size = 0, min(state[CHUNK_SIZE], 2)
    for witness in range(firsts[word], firsts[word + 1]):
        chunk, language = spans[witness, 0] + state[SLOT], languages[witness]
        first, last = starts[spans[witness, 0]], starts[spans[witness, 1]]
        start, stop = starts[chunk], starts[chunk + 1]
        at = min(start + state[CHUNK_SIZE], stop)
        letter = codes[at] if at < stop else EDGE
        votes[language] = _vote(letter, at == stop - 1 and letter == state[THIS], alphabet)
        chunks = state[CHUNK] + 1
        for place in range(start, stop):
            chunks = mix(chunks, codes[place])
        kinds = (letter & KIND_MASK) + 4 * (state[THIS] & KIND_MASK)
        templates = (
            0,
            mix(mix(kinds, size), min(stop - at, 2)),
            mix(mix(_agreement(state, codes, first, at), size), min(stop - at, 1)),
            mix(letter, size),
            chunks,
            mix(chunks, codes[start - 1] if start > first else EDGE),
            mix(chunks, codes[stop] if stop < last else EDGE),
        )
        for number, value in enumerate(templates):
            keys[count] = mix(value, 0) & ~0xFFFF | language << 8 | FIRST_TEMPLATE + number
            count += 1
    return count


@kernel(inline="always")
def _agreement(state: Integers, codes: Integers, first: int, at: int) -> int:
    """How many of the last four letters written are those that the witness has before `at`."""
    for age in range(4):
        if state[OUT1 + age] != (codes[at - age - 1] if at - age > first else EDGE):
            return age
    return 4


@kernel(inline="always")
def _vote(letter: int, copies: bool, alphabet: Integers) -> int:
    """The action that writes the witness's letter, or NO_VOTE if the alphabet lacks it."""
    if letter == EDGE or copies:
        return COPY if copies else MOVE
    place = int(np.searchsorted(alphabet, letter))
    return WRITE + place if place < len(alphabet) and alphabet[place] == letter else NO_VOTE
