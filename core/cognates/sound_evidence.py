"""What other pairs of two languages say about the sounds of one pair."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from core.cognates.correspondences import (
    Correspondence,
    Correspondences,
    Row,
    WordPosition,
    root_of,
)

# Judgements. A layer's usual counterpart has this many pairs, and a sign of a layer is this many
# times commoner in it than in the other.
_FEWEST_PAIRS, _LEAST_RATIO = 3, 1.5
RECURRENT = 2
"""How many other likely pairs make a correspondence recurrent."""


@dataclass(frozen=True, slots=True)
class CountedSound:
    """A correspondence, and how many other confirmed cognates and likely pairs have it."""

    sounds: Correspondence
    confirmed: int
    likely: int

    @property
    def is_rare(self) -> bool:
        """Never if one side only adds letters, as in rn : rdn: few clusters get to recur."""
        shorter, longer = sorted(self.sounds[1:], key=len)
        letters = iter(longer)
        only_adds = shorter and all(letter in letters for letter in shorter)
        return not (self.confirmed or self.likely >= RECURRENT or only_adds)


class Contrast(NamedTuple):
    """A pair has `own`, where the words of the other layer have `other`."""

    own: Correspondence
    other: Correspondence


class LikelyPairs:
    """The correspondences of the pairs that a model is fairly sure of, counted by layer."""

    def __init__(self, pairs: Iterable[tuple[Row, float | None]]) -> None:
        """Each pair comes with its probability of being a loan, by which it is shared out."""
        self._rows: set[Row] = set()
        self._counts: Counter[Correspondence] = Counter()
        self._layers: dict[tuple[bool, WordPosition, str], dict[str, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        for row, loan in dict(pairs).items():
            self._rows.add(row)
            for found in set(row):
                self._counts[found] += 1
                if loan is not None:
                    self._layers[True, found.place, found.a][found.b] += loan
                    self._layers[False, found.place, found.a][found.b] += 1 - loan

    def count(
        self, row: Row, confirmed: Correspondences, *, is_confirmed: bool
    ) -> list[CountedSound]:
        """The correspondences of a pair's roots. The pair itself is not counted."""
        return [
            CountedSound(
                found,
                max(len(confirmed.support.get(found, ())) - is_confirmed, 0),
                self._counts[found] - (row in self._rows),
            )
            for found in dict.fromkeys(root_of(row))
        ]

    def contrast(self, row: Row, *, is_loan: bool) -> Contrast | None:
        """The pair's correspondence that speaks most for its layer, if any does."""
        signs = []
        for found in dict.fromkeys(root_of(row)):
            own, other = (self._layers.get((x, *found[:2]), {}) for x in (is_loan, not is_loan))
            usual = max(other, key=other.__getitem__, default=found.b)
            if usual != found.b and other[usual] >= _FEWEST_PAIRS:
                odds = (own.get(found.b, 0) + 0.5) / (own.get(usual, 0) + 0.5)
                ratio = odds / ((other.get(found.b, 0) + 0.5) / (other[usual] + 0.5))
                if ratio >= _LEAST_RATIO and own.get(found.b, 0) >= _FEWEST_PAIRS:
                    signs.append((ratio, Contrast(found, found._replace(b=usual))))
        return max(signs)[1] if signs else None
