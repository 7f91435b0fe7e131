"""Accents that forms have and headwords never do, such as the length marks of Latin.

Those inside the stem do not depend on the tags. So they are predicted first, from spelling alone,
and the marked lemma is then inflected.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from math import exp
from typing import Self

from core.forms.examples import Example
from core.forms.letters import base_of, shared_start, unaccented
from core.forms.transducer.model import SourceWord, Transducer
from core.forms.transducer.templates import MARKING

# All three are a judgement.
_ENDING_LETTERS = 2
_LEAST_SHARE = 0.1
_MOST_WORDS = 3000


@dataclass(frozen=True, eq=False)
class Marker:
    """Restores diacritics to lemmas. `transducers` is empty if the lemmas lack none."""

    known: dict[str, str]
    transducers: Sequence[Transducer]

    @classmethod
    def train(cls, examples: Sequence[Example]) -> Self:
        known = marked_lemmas(examples)
        # Endings show where marks fall too.
        forms = [example.form for example in examples[:_MOST_WORDS]]
        words = [*islice(known.values(), _MOST_WORDS), *forms]
        plain = set("".join(known))
        sources = [SourceWord("".join(c if c in plain else base_of(c) for c in w)) for w in words]
        alignments = [["", *word, ""] for word in words]
        directions = (False, True) if known else ()
        train = partial(Transducer.train, sources, alignments, templates=MARKING)
        return cls(known, [train(backward=backward) for backward in directions])

    def mark(self, lemmas: Sequence[str]) -> dict[str, tuple[str, float]]:
        """Each lemma with its likeliest marks, and their probability."""
        marked = {lemma: (self.known.get(lemma, lemma), 1.0) for lemma in lemmas}
        new = [SourceWord(lemma) for lemma in marked if lemma not in self.known]
        if new and self.transducers:
            found = [transducer.best(new, 4) for transducer in self.transducers]
            for source, *ways in zip(new, *found, strict=True):
                probs: dict[str, float] = defaultdict(float)
                for form, score in chain(*(way.items() for way in ways)):
                    if unaccented(form) == unaccented(source.word):
                        stem, ending = form[:-_ENDING_LETTERS], source.word[-_ENDING_LETTERS:]
                        probs[stem + ending] += exp(score) / len(ways)
                if probs:
                    marked[source.word] = max(probs.items(), key=lambda item: item[1])
        return marked


def marked_lemmas(examples: Sequence[Example]) -> dict[str, str]:
    """Each lemma with the accents that one of its forms has. Empty if few lemmas would gain any."""
    in_lemmas = set("".join(example.lemma for example in examples))
    marked = {}
    for lemma, form, _ in examples:
        stem = shared_start(unaccented(lemma[:-_ENDING_LETTERS]), unaccented(form))
        letters = (a if b in in_lemmas else b for a, b in zip(lemma[:stem], form, strict=False))
        marked[lemma] = "".join(letters) + lemma[stem:]
    changed = sum(unaccented(lemma) == lemma != other for lemma, other in marked.items())
    return marked if changed > _LEAST_SHARE * len(marked) else {}
