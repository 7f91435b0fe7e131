"""LDSIM, NCB and PREF (section 4.2.1). Their scores are similarities, not calibrated chances."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Self

from core.cognates.baselines.features import Features, WeightedSum
from core.cognates.baselines.search import Comparison, SpellingScorer
from core.cognates.scorer import Evidence
from core.progress import Progress, Steps


class FixedScorer(SpellingScorer):
    """A scorer with nothing to learn or to keep."""

    @classmethod
    def train(
        cls,
        evidence: Evidence,
        *,
        parent: Self | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int = 0,
    ) -> Steps[Self]:
        yield Progress(1, "This model needs no training")
        return cls()

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls()

    def save(self, folder: Path) -> None:
        """There is nothing to keep."""


class StringMetric(FixedScorer):
    feature: ClassVar[str]

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Comparison:
        return WeightedSum(Features(a, b), {self.feature: 1.0})


class Ldsim(StringMetric):
    """One minus the Levenshtein distance over the longer word's length."""

    feature = "ldsim"


class Ncb(StringMetric):
    """The bigrams in common, over the larger set of bigrams."""

    feature = "ncb"


class Pref(StringMetric):
    """The length of the common prefix, over the shorter word's length."""

    feature = "pref"
