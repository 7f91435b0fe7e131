"""A proposed cognate set, as Review deals it and `kinword propose` prints it."""

from dataclasses import dataclass

from core.lexicon.entries import Word


@dataclass(frozen=True, slots=True)
class ProposedWord:
    """`probability` is that it belongs to the set, and `loan` that, if so, it is as a loan.

    `loan` is None where that cannot be told. The words come without glosses.
    """

    word: Word
    probability: float
    loan: float | None = None
    derivatives: tuple[Word, ...] = ()


@dataclass(frozen=True, slots=True)
class ProposedRow:
    """A member, and the words of its language that could take its place, likeliest first.

    A member that `is_confirmed` is in the set by earlier decisions, and has no alternatives.
    """

    best: ProposedWord
    alternatives: tuple[ProposedWord, ...] = ()
    is_confirmed: bool = False

    @property
    def language(self) -> str:
        return self.best.word.language

    @property
    def candidates(self) -> tuple[ProposedWord, ...]:
        return self.best, *self.alternatives


@dataclass(frozen=True, slots=True)
class Proposal:
    """Its rows are in order of language. Only a set within a word list has a `concept`."""

    rows: tuple[ProposedRow, ...]
    concept: str = ""

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(row.best.word.id for row in self.rows)
