"""A pair of words, and what a lexicographer can say about it."""

from enum import StrEnum

Pair = tuple[int, int]
"""The ids of two words, the lower first."""


def pair_of(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


class Verdict(StrEnum):
    COGNATE = "cognate"
    LOAN = "loan"
    UNRELATED = "unrelated"
    UNSURE = "unsure"

    @property
    def related(self) -> bool:
        """What a model is trained to find. Like the thesis, it does not tell loans apart."""
        return self in (Verdict.COGNATE, Verdict.LOAN)

    @property
    def sure(self) -> bool:
        return self is not Verdict.UNSURE
