"""Correcting the spelling scores of plausible pairs with the letter network."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.letter_network import EditSteps, LetterNetwork
from core.cognates.scorer import Rows


class Interpolation(NamedTuple):
    """The network's log probability, times `weight`, replaces a share of the log-linear score.

    Each step of writing gets a bonus, or long words would lose by their length.
    """

    weight: float
    replaced_share: float
    step_bonus: float


# Chosen on the development data. In training the network has more say, which lets it leave the
# log-linear model's mistakes behind.
IN_TRAINING, IN_SCORING = Interpolation(0.35, 0.6, 0.8), Interpolation(0.2, 0.25, 0.5)
# Between these log odds the correction fades in. Most pairs lie below, and cost no time.
_HOPELESS, _PLAUSIBLE = -7.0, -5.5


@dataclass(frozen=True, eq=False)
class Rescorer:
    """`trust` scales the corrections, from 0 to 1. `offset` makes them average 0 over cognates."""

    network: LetterNetwork
    trust: float
    offset: float = 0.0

    @classmethod
    def unused(cls) -> "Rescorer":
        return cls(LetterNetwork.empty(), trust=0.0)

    def corrections(self, steps: list[EditSteps], spelling: Floats, by: Interpolation) -> Floats:
        """What to add to the `spelling` scores of the pairs that these steps write."""
        lengths = sum(np.bincount(own[:, 0], minlength=len(spelling)) for own in steps)
        fit = self.network.log_probabilities(steps, len(spelling)) + by.step_bonus * lengths
        found = self.trust * (by.weight * fit - by.replaced_share * spelling) + self.offset
        return np.asarray(found, np.float32)

    def corrected(
        self, aligner: Aligner, rows_a: Rows, rows_b: Rows, spelling: Floats, log_odds: Floats
    ) -> Floats:
        """The `spelling` scores of pairs that have these `log_odds` in all, after correction."""
        asked = np.flatnonzero(log_odds > _HOPELESS)
        if not (self.trust and len(asked)):
            return spelling
        steps = self.network.steps(aligner, rows_a[asked], rows_b[asked])
        share = np.minimum((log_odds[asked] - _HOPELESS) / (_PLAUSIBLE - _HOPELESS), 1)
        found = spelling.copy()
        found[asked] += share * self.corrections(steps, spelling[asked], IN_SCORING)
        return found
