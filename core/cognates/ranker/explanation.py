"""Why a pair ranks where it does. A contribution is in log odds: above 0 speaks for the pair."""

from dataclasses import dataclass

from core.cognates.sounds import SoundClass


@dataclass(frozen=True, slots=True)
class Column:
    """One column of the alignment. A gap is ""."""

    a: str
    b: str
    class_a: SoundClass
    class_b: SoundClass
    contribution: float


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence other than the sounds, as a sentence for the user."""

    text: str
    contribution: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """`meaning_similarity` is the cosine of the closest senses, if both words have any."""

    columns: tuple[Column, ...]
    meaning_similarity: float | None
    shared_glosses: tuple[str, ...]
    reasons: tuple[Reason, ...]
