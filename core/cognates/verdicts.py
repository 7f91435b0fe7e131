"""What a lexicographer can say about a pair of words."""

from enum import StrEnum


class Verdict(StrEnum):
    COGNATE = "cognate"
    LOAN = "loan"
    UNRELATED = "unrelated"
    UNSURE = "unsure"

    @property
    def related(self) -> bool:
        """Loans count as related in training, as in the thesis."""
        return self in (Verdict.COGNATE, Verdict.LOAN)

    @property
    def sure(self) -> bool:
        return self is not Verdict.UNSURE
