"""The transducer's state, and the features that it chooses its next action from.

It passes over the source's slots: an edge, each letter, and an edge again. In each it writes
letters and then moves on. Its *state* describes the source around the slot and the output so far. A
feature is a template's state fields joined with a *condition* of the word, such as a tag.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.feature_hashing import key_of, mix
from core.forms.kernels import kernel
from core.forms.letters import EDGE, KIND_MASK, VOWEL, Integers, Letters

# fmt: off
STATE_FIELDS = (
    # Of the slot. "Next" and "back" follow the direction of the walk.
    "this", "next1", "next2", "next3", "back1", "back2", "back3", "kind", "next_kinds",
    "back_kind", "next_vowel", "back_vowel", "vowels_ahead", "vowels_behind", "ahead", "behind",
    "zone",
    # Of the word, whichever way it is walked.
    "end1", "end2", "end3", "end4", "end_kinds", "syllables", "first_vowel", "last_vowel",
    # Of the walk so far.
    "slot", "out1", "out2", "out3", "out4", "out_kind", "out_vowel", "chunk", "chunk_size",
    "last_chunk", "last_edit", "opening", "written",
)
# fmt: on
STATE_SIZE = len(STATE_FIELDS)
THIS, SLOT, OUT1, OUT_KIND, OUT_VOWEL = map(
    STATE_FIELDS.index, ("this", "slot", "out1", "out_kind", "out_vowel")
)
CHUNK, CHUNK_SIZE, LAST_CHUNK, LAST_EDIT, OPENING, WRITTEN = range(
    STATE_FIELDS.index("chunk"), STATE_SIZE
)

TEMPLATE_MASK = 255
"""The low bits of a feature's key are its template's number."""

Condition = tuple[int, str]
"""The number of a group of templates, and the value that they are conditioned on."""


class Templates(NamedTuple):
    """Rows of state field numbers, padded with -1. Group `g` begins at row `starts[g]`."""

    fields: Integers
    starts: Integers
    rates: NDArray[np.float32]


class Conditions(NamedTuple):
    """The conditions of many words end to end. Word `i` has `starts[i]` to `starts[i + 1]`."""

    groups: Integers
    keys: Integers
    starts: Integers


def compile_templates(*groups: Mapping[str, float]) -> Templates:
    """Each group maps templates (state field names, with spaces between) to learning rates."""
    texts = [text for group in groups for text in group]
    rows = [[STATE_FIELDS.index(name) for name in text.split()] for text in texts]
    width = max(map(len, rows))
    fields = np.array([row + [-1] * (width - len(row)) for row in rows], np.int64)
    rates = np.array([rate for group in groups for rate in group.values()], np.float32)
    return Templates(fields, np.cumsum([0, *map(len, groups)]), rates)


def compile_conditions(words: Sequence[Sequence[Condition]]) -> Conditions:
    flat = [condition for conditions in words for condition in conditions]
    keys = {value: key_of(value) for value in {value for _, value in flat}}
    return Conditions(
        np.array([group for group, _ in flat], np.int64),
        np.array([keys[value] for _, value in flat], np.int64),
        np.cumsum([0, *map(len, words)]),
    )


@kernel()
def slot_context(words: Letters, which: int, backward: bool) -> Integers:
    """The state fields that do not depend on the output, for each slot of word `which`.

    Shape: (letters + 2, SLOT).
    """
    word = words.codes[words.starts[which] : words.starts[which + 1]]
    size = len(word)
    x, end = np.zeros(size + 8, np.int64), np.zeros(4, np.int64)
    syllables = first_vowel = last_vowel = 0
    for at in range(size):
        x[4 + (size - 1 - at if backward else at)] = word[at]
        if size - at <= 4:
            end[size - at - 1] = word[at]
        if word[at] & KIND_MASK == VOWEL:
            syllables += at == 0 or word[at - 1] & KIND_MASK != VOWEL
            first_vowel, last_vowel = first_vowel or word[at], word[at]
    end_kinds = (end[0] & KIND_MASK) + 4 * (end[1] & KIND_MASK) + 16 * (end[2] & KIND_MASK)
    state = np.empty((size + 2, SLOT), np.int64)
    for slot in range(size + 2):
        at = slot + 3
        next_vowel, vowels_ahead = _vowels_from(x, at, 1)
        back_vowel, vowels_behind = _vowels_from(x, at, -1)
        ahead = size + 1 - slot
        # fmt: off
        row = (
            x[at], x[at + 1], x[at + 2], x[at + 3], x[at - 1], x[at - 2], x[at - 3],
            x[at] & KIND_MASK, (x[at + 1] & KIND_MASK) + 4 * (x[at + 2] & KIND_MASK),
            x[at - 1] & KIND_MASK, next_vowel, back_vowel, min(vowels_ahead, 3),
            min(vowels_behind, 3), min(ahead, 5), min(slot, 5),
            0 if slot == 0 else 2 if ahead == 0 else 1,
            end[0], end[1], end[2], end[3], end_kinds, min(syllables, 4), first_vowel, last_vowel,
        )
        # fmt: on
        for number, value in enumerate(row):
            state[slot, number] = value
    return state


@kernel()
def _vowels_from(x: Integers, at: int, step: int) -> tuple[int, int]:
    """The nearest vowel of another syllable in one direction, and the number of such syllables."""
    nearest = count = 0
    at += step
    while x[at] != EDGE:
        if x[at] & KIND_MASK == VOWEL and x[at - step] & KIND_MASK != VOWEL:
            nearest, count = nearest or x[at], count + 1
        at += step
    return nearest, count


@kernel()
def apply_action(state: Integers, slots: Integers, letter: int, moves_on: bool) -> None:
    """Update the state by writing a letter (unless it is EDGE) and perhaps moving on."""
    if letter != EDGE:
        for age in range(3, 0, -1):
            state[OUT1 + age] = state[OUT1 + age - 1]
        state[OUT1], state[OUT_KIND] = letter, letter & KIND_MASK
        if letter & KIND_MASK == VOWEL:
            state[OUT_VOWEL] = letter
        state[CHUNK], state[WRITTEN] = mix(state[CHUNK], letter), mix(state[WRITTEN], letter)
        state[CHUNK_SIZE] += 1
    if moves_on:
        if state[SLOT] == 0:
            state[OPENING] = state[CHUNK]
        if state[CHUNK] != (mix(0, state[THIS]) if state[THIS] != EDGE else 0):
            state[LAST_EDIT] = mix(state[CHUNK], state[THIS])
        state[LAST_CHUNK], state[CHUNK], state[CHUNK_SIZE] = state[CHUNK], 0, 0
        state[SLOT] += 1
    if state[SLOT] < len(slots):
        for number in range(SLOT):
            state[number] = slots[state[SLOT], number]


@kernel()
def feature_keys(
    state: Integers, templates: Templates, conditions: Conditions, word: int, keys: Integers
) -> int:
    """Write the hashed keys of the state's features to the start of `keys`, and count them.

    The end of `keys` is used as working space.
    """
    spare = len(keys) - len(templates.fields)
    for template in range(len(templates.fields)):
        key = template
        for column in range(templates.fields.shape[1]):
            if templates.fields[template, column] >= 0:
                key = mix(key, state[templates.fields[template, column]])
        keys[spare + template] = key
    count = 0
    for condition in range(conditions.starts[word], conditions.starts[word + 1]):
        group = conditions.groups[condition]
        for template in range(templates.starts[group], templates.starts[group + 1]):
            key = mix(keys[spare + template], conditions.keys[condition])
            keys[count] = key & ~TEMPLATE_MASK | template
            count += 1
    return count
