"""The ways of cutting a form into a changed stem and an affix."""

from collections.abc import Sequence
from typing import NamedTuple

from core.forms.alignment import STEM_AND_ENDING, Chunks, align_inflections
from core.forms.examples import Example
from core.forms.letters import shared_start

_DEEPEST_CUT = 3
"""How many of the letters that align with the lemma an ending may take."""


class Edit(NamedTuple):
    from_end: int
    letter: str
    replacement: str


class StemChange(NamedTuple):
    edits: tuple[Edit, ...]
    added: str

    @classmethod
    def of(cls, lemma: str, cut: Chunks) -> "StemChange":
        edits = map(Edit, range(len(lemma), 0, -1), lemma, cut[1:-1])
        return cls(tuple(edit for edit in edits if edit.letter != edit.replacement), cut[-1])

    def fits(self, lemma: str) -> bool:
        return all(back <= len(lemma) and lemma[-back] == letter for back, letter, _ in self.edits)

    def apply(self, lemma: str) -> str:
        letters = list(lemma)
        for edit in self.edits:
            letters[-edit.from_end] = edit.replacement
        return "".join(letters) + self.added


class Affix(NamedTuple):
    prefix: str
    ending: str


class Split(NamedTuple):
    """One reading of example number `row`."""

    row: int
    stem: str
    change: StemChange
    affix: Affix


def possible_cuts(examples: Sequence[Example]) -> list[tuple[int, int, int]]:
    """For each reading: its example's number, and where the stem starts and stops in the form."""
    places = []
    chunks = align_inflections([(lemma, form) for lemma, form, _ in examples], STEM_AND_ENDING)
    for row, ((lemma, form, _), cut) in enumerate(zip(examples, chunks, strict=True)):
        start = len(cut[0])
        unchanged = start + max(1, shared_start(lemma, form[start:]))
        first = max(unchanged, len(form) - len(cut[-1]) - _DEEPEST_CUT)
        places += [(row, start, stop) for stop in range(min(first, len(form)), len(form) + 1)[:16]]
    return places


def splits_at(examples: Sequence[Example], places: Sequence[Sequence[int]]) -> list[Split]:
    pairs = [(examples[row].lemma, examples[row].form[start:stop]) for row, start, stop in places]
    cuts = align_inflections(pairs, STEM_AND_ENDING)
    return [
        Split(
            row,
            stem,
            StemChange.of(lemma, cut),
            Affix(examples[row].form[:start], examples[row].form[stop:]),
        )
        for (row, start, stop), (lemma, stem), cut in zip(places, pairs, cuts, strict=True)
    ]
