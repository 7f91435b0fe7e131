"""The linear support vector machine on six features, with Platt scaling (section 4.2.2)."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit

from core.cognates.baselines import SHIPPED
from core.cognates.baselines.examples import FEWEST_PAIRS, LabelledPairs
from core.cognates.baselines.search import SpellingComparison, SpellingScorer
from core.cognates.baselines.string_metrics import FEATURES, Features, WeightedSum
from core.cognates.scorer import Evidence
from core.io.weights import WeightsSpec, if_damaged, open_weights, save_weights
from core.progress import Progress, Steps

SPEC = WeightsSpec("SVM", features=FEATURES)
_FILE = "svm.safetensors"
_FIRST_RELEASE_FILE = "svm.json"


@dataclass(frozen=True)
class Svm(SpellingScorer):
    """`weights` and `bias` give log odds: the sigmoid of Platt scaling is folded into them."""

    weights: dict[str, float]
    bias: float

    @classmethod
    def train(cls, evidence: Evidence, *, parent: Self | None = None, seed: int = 0) -> Steps[Self]:
        """The shipped Indo-European model, or a new one once there are enough confirmed pairs."""
        yield Progress(0, "Fitting the support vector machine")
        examples = LabelledPairs.of_decisions(evidence, share=0.1, most=100_000, seed=seed)
        if min(examples.related.sum(), (~examples.related).sum()) < FEWEST_PAIRS:
            return cls.load(SHIPPED)
        # Unweighted, a few dozen cognates are cheapest to ignore, and the weights become noise.
        return cls.fit(examples, class_weight="balanced", seed=seed)

    @classmethod
    def fit(
        cls, examples: LabelledPairs, *, class_weight: str | None = None, seed: int = 0
    ) -> Self:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import LinearSVC

        features = Features([p.word_a for p in examples.pairs], [p.word_b for p in examples.pairs])
        rows = np.arange(len(examples.pairs), dtype=np.int32)
        table = np.column_stack([features.of_pairs(name, rows, rows) for name in FEATURES])
        machine = LinearSVC(
            C=1, loss="hinge", class_weight=class_weight, max_iter=100_000, random_state=seed
        )
        margins = machine.fit(table, examples.related).decision_function(table)
        platt = LogisticRegression().fit(margins[:, None], examples.related)
        slope = platt.coef_.item()
        weights = dict(zip(FEATURES, (slope * machine.coef_[0]).tolist(), strict=True))
        return cls(weights, slope * machine.intercept_.item() + platt.intercept_.item())

    @classmethod
    def load(cls, folder: Path) -> Self:
        if (path := folder / _FIRST_RELEASE_FILE).exists():
            with if_damaged(f"{path} is missing or damaged. Train the model again."):
                stored = json.loads(path.read_text(encoding="utf-8"))
                weights = {name: float(stored["weights"][name]) for name in FEATURES}
                return cls(weights, float(stored["bias"]))
        with open_weights(folder / _FILE, SPEC) as (arrays, _):
            weights = dict(zip(FEATURES, arrays["weights"].tolist(), strict=True))
            return cls(weights, arrays["bias"].item())

    def save(self, folder: Path) -> None:
        weights = np.array([self.weights[name] for name in FEATURES])
        save_weights(folder / _FILE, SPEC, {"weights": weights, "bias": np.array([self.bias])})

    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison:
        return WeightedSum(Features(a, b), self.weights, lambda sums: expit(sums + self.bias))
