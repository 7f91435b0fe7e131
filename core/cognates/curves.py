"""How a model fares on held-out labels, as curves (thesis, sections 4.3.3 and 4.4.3)."""

import random
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from core.cognates.evaluation import EvaluationSet, is_held_out
from core.cognates.metrics import average_precision, calibration
from core.cognates.scorer import Evidence, Scorer
from core.errors import KinwordError
from core.progress import Steps, within

RANKS = (1, 2, 3, 5, 10, 20, 30, 50, 100)
FEWEST_HELD_OUT = 5
# 99 for each cognate, so that 1% are related, as in the thesis. The other limits are judgements.
RANDOM_PAIRS = 99
_SHARES = (0.0, 0.1, 0.3, 1.0)
_MOST_TESTED = 1000

Points = list[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Curves:
    """Points as (x, y). `learning` has MAR@10 against the number of labels trained on."""

    average_precision: float
    precision_recall: Points
    recall_at: Points
    calibration: Points
    learning: Points


@dataclass(frozen=True, eq=False)
class HeldOutSplit:
    """The training data and the held-out test set that all the compared models share."""

    evidence: Evidence
    test_set: EvaluationSet
    random_pairs: int

    @classmethod
    def of(cls, evidence: Evidence, *, seed: int = 0) -> Self:
        """Where few pairs were rejected, random pairs stand in for unrelated ones."""
        generator, held = random.Random(seed), is_held_out(evidence.labels)
        kept = list(compress(evidence.labels, (not each for each in held)))
        apart = list(compress(evidence.labels, held))
        generator.shuffle(kept)
        generator.shuffle(apart)
        test_set = EvaluationSet.of(apart, evidence.a, evidence.b, most=_MOST_TESTED)
        confirmed = int(test_set.related.sum())
        if confirmed < FEWEST_HELD_OUT:
            raise KinwordError(
                f"Comparing needs {FEWEST_HELD_OUT} held-out confirmed pairs, and these languages "
                f"have {confirmed}. Confirm about 30 pairs in Review, or choose a benchmark set."
            )
        few_rejected = len(test_set) - confirmed < FEWEST_HELD_OUT
        filled = _with_random_pairs(test_set, evidence, seed) if few_rejected else test_set
        return cls(replace(evidence, labels=kept), filled, len(filled) - len(test_set))

    def curves(self, kind: type[Scorer], *, learns: bool, seed: int = 0) -> Steps[Curves]:
        """Train on growing shares of the labels. All but the learning curve are for the last."""
        labels = self.evidence.labels
        counts = sorted({round(share * len(labels)) for share in (_SHARES if learns else (0,))})
        learning: Points = []
        for number, count in enumerate(counts):
            start, middle, end = ((number + part) / len(counts) for part in (0, 0.8, 1))
            training = kind.train(replace(self.evidence, labels=labels[:count]), seed=seed)
            try:
                scorer = yield from within(start, middle, training)
            except KinwordError:
                # A model that cannot start from so few labels joins the curve later.
                if count == counts[-1]:
                    raise
                continue
            recalls = yield from within(middle, end, self.test_set.recalls(scorer, RANKS))
            learning.append((count, recalls[RANKS.index(10)]))
        if not learns:
            learning.append((len(labels), learning[0][1]))
        test_set = self.test_set
        probabilities = scorer.score(test_set.a, test_set.b, test_set.rows_a, test_set.rows_b)
        bins = calibration(test_set.related, probabilities, bins=5)
        return Curves(
            average_precision(test_set.related, probabilities),
            _precision_by_recall(test_set.related, probabilities),
            list(zip(RANKS, recalls, strict=True)),
            [(each.predicted, each.observed) for each in bins if each.count >= FEWEST_HELD_OUT],
            learning,
        )


def _precision_by_recall(related: np.ndarray, probabilities: np.ndarray) -> Points:
    from sklearn.metrics import precision_recall_curve

    precision, recall, _ = map(np.flip, precision_recall_curve(related, probabilities))
    rises = np.diff(recall, prepend=0) > 0
    return list(zip(recall[rises].tolist(), precision[rises].tolist(), strict=True))


def _with_random_pairs(test_set: EvaluationSet, evidence: Evidence, seed: int) -> EvaluationSet:
    sizes = len(test_set.a.words), len(test_set.b.words)
    count = RANDOM_PAIRS * int(test_set.related.sum())
    drawn = np.random.default_rng(seed).integers(sizes, size=(count, 2), dtype=np.int32)
    known = EvaluationSet.of(evidence.labels, test_set.a, test_set.b)
    decided = np.ravel_multi_index((known.rows_a, known.rows_b), sizes)
    drawn = drawn[~np.isin(np.ravel_multi_index(tuple(drawn.T), sizes), decided)]
    return replace(
        test_set,
        rows_a=np.concatenate([test_set.rows_a, drawn[:, 0]]),
        rows_b=np.concatenate([test_set.rows_b, drawn[:, 1]]),
        related=np.pad(test_set.related, (0, len(drawn))),
    )
