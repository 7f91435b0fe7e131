"""How Kinword tells users that something they gave it is wrong."""

from dataclasses import dataclass


class KinwordError(Exception):
    """A mistake that the user can mend. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault in one part of a file that does not stop the rest from being read."""

    place: str
    cause: str
    remedy: str
    skipped: bool = True

    def __str__(self) -> str:
        return f"{self.place}: {self.cause} {self.remedy}".rstrip()
