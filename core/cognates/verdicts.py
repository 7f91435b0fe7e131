"""What a lexicographer can say about a pair of words."""

from enum import StrEnum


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
