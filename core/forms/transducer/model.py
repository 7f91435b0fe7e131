"""A string transducer in the manner of DTLM (Nicolai et al. 2018).

It is trained discriminatively on aligned pairs, with features of the source's context and of what
it has written. `core.forms.projector` adds DTLM's language model and word list.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import Chunks
from core.forms.feature_hashing import KeyIndex, index_keys, prefix_keys
from core.forms.letters import POINT_SHIFT, Integers, encode
from core.forms.transducer.actions import alphabet_of
from core.forms.transducer.features import Condition, Templates, compile_conditions
from core.forms.transducer.learning import EPOCHS, Weights, key_counts, learn, oracle_actions
from core.forms.transducer.search import Beam, BeamOutput, TransducerParts, search
from core.forms.transducer.witnesses import Witness, compile_witnesses
from core.io.weights import Arrays
from core.progress import Progress

Scores = dict[str, float]
"""Forms with their log-probabilities."""

_LONGEST_GROWTH = 40
_ANY_FORM = index_keys(np.empty(0, np.int64))


def training_progress(fraction: float, message: str) -> Progress:
    """Until this process has loaded the compiled search, the message warns of a long first step."""
    is_loaded = getattr(search, "signatures", None)
    note = ". The first time, compiling the model's code makes this slow"
    return Progress(fraction, message if is_loaded else message + note)


class SourceWord(NamedTuple):
    """A word to transduce, with the conditions (such as tags) and cognates that shape its form."""

    word: str
    conditions: Sequence[Condition] = ((0, ""),)
    witnesses: Sequence[Witness] = ()


@dataclass(frozen=True, eq=False)
class Transducer:
    model: TransducerParts

    @classmethod
    def train(
        cls,
        sources: Sequence[SourceWord],
        alignments: Sequence[Chunks],
        *,
        templates: Templates,
        backward: bool = False,
        epochs: int = EPOCHS,
    ) -> Self:
        """A backward transducer writes the ending first, and fits the stem to it."""
        step = -1 if backward else 1
        letters = "".join(sorted({letter for chunks in alignments for letter in "".join(chunks)}))
        alphabet = alphabet_of(letters)
        words = [source.word for source in sources]
        oracle = oracle_actions(
            [word[::step] for word in words],
            [[chunk[::step] for chunk in chunks[::step]] for chunks in alignments],
            letters,
        )
        conditions = compile_conditions([source.conditions for source in sources])
        witnesses = compile_witnesses([source.witnesses for source in sources], backward=backward)
        weights = learn(
            encode(words), conditions, witnesses, oracle, templates, alphabet, backward, epochs
        )
        return cls(TransducerParts(templates, alphabet, weights, backward))

    def best(
        self, sources: Sequence[SourceWord], count: int, *, among: KeyIndex = _ANY_FORM
    ) -> list[Scores]:
        """The likeliest forms of each source, perhaps only among those of `prefixes`."""
        margin = 6.0 if among is _ANY_FORM else 9.0
        return self._search(sources, Beam(count, margin, among, np.zeros(len(sources), np.int64)))

    def score(
        self,
        sources: Sequence[SourceWord],
        forms: Sequence[Sequence[str]],
        *,
        known: Sequence[Scores],
        floor: float,
    ) -> list[float]:
        """The log-probabilities of each source's forms, end to end, but at least `floor`.

        `known` is what `best` has already found for the sources.
        """
        new = [[f for f in own if f not in old] for own, old in zip(forms, known, strict=True)]
        seeds, sizes = np.arange(len(sources)), [len(own) for own in new]
        allowed = self.prefixes([form for own in new for form in own], np.repeat(seeds, sizes))
        found = self._search(sources, Beam(max(sizes) + 2, min(12.0, -floor), allowed, seeds))
        return [
            max(old.get(form, scores.get(form, floor)), floor)
            for own, old, scores in zip(forms, known, found, strict=True)
            for form in own
        ]

    def prefixes(self, words: Iterable[str], seeds: Integers | int = 0) -> KeyIndex:
        """An index of every prefix of the words, in writing order, to which `best` can be held.

        With a seed for each word, only the source with that number can reach it.
        """
        written = [word[::-1] if self.model.backward else word for word in words]
        keys = np.sort(np.append(prefix_keys(encode(written), np.full(len(written), seeds)), 0))
        return index_keys(keys[np.diff(keys, prepend=-1) > 0])

    def arrays(self) -> Arrays:
        templates, alphabet, weights, backward = self.model
        return {
            "templates": templates.fields,
            "groups": templates.starts,
            "rates": templates.rates,
            "letters": alphabet.codes >> POINT_SHIFT,
            "keys": weights.features.keys,
            "starts": weights.starts,
            "traits": weights.traits,
            "values": weights.values,
            "backward": np.array([backward]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        templates = Templates(arrays["templates"], arrays["groups"], arrays["rates"])
        alphabet = alphabet_of("".join(map(chr, arrays["letters"])))
        features = index_keys(arrays["keys"])
        weights = Weights(features, arrays["starts"], arrays["traits"], arrays["values"])
        return cls(TransducerParts(templates, alphabet, weights, bool(arrays["backward"][0])))

    def _search(self, sources: Sequence[SourceWord], beam: Beam) -> list[Scores]:
        words = [source.word for source in sources]
        conditions = compile_conditions([source.conditions for source in sources])
        longest = max(map(len, words)) + _LONGEST_GROWTH
        found = BeamOutput(
            np.zeros((len(words), beam.width, longest), np.uint32),
            np.full((len(words), beam.width), -np.inf),
        )
        templates, _, _, backward = self.model
        witnesses = compile_witnesses([source.witnesses for source in sources], backward=backward)
        most = key_counts(templates, conditions, witnesses).max()
        keys = np.empty(most + len(templates.fields), np.int64)
        search(self.model, encode(words), conditions, witnesses, beam, found, keys)
        spelled = found.points.view(f"U{longest}")[:, :, 0].tolist()
        return list(map(self._merged, spelled, found.scores.tolist()))

    def _merged(self, spelled: list[str], scores: list[float]) -> Scores:
        """Each form with the summed probability of the action sequences that write it."""
        merged: Scores = {}
        for last_first, score in zip(spelled, scores, strict=True):
            if last_first:
                form = last_first if self.model.backward else last_first[::-1]
                merged[form] = np.logaddexp(merged[form], score) if form in merged else score
        return merged
