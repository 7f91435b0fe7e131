"""The two-stage cognate classifier.

The first stage reads a pair's sounds. The second also reads the first's predictions for the other
pairs.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from core.cognates.transfer.features import Floats
from core.etymology.proposal.concepts.context import context_features
from core.etymology.proposal.concepts.pair_features import pair_features
from core.etymology.proposal.concepts.word_list import EncodedList
from core.io.weights import Arrays, WeightsSpec, open_weights
from core.threads import one_blas_thread

SPEC = WeightsSpec("concept model")
WEIGHTS = Path(__file__).with_name("weights") / "many-families.safetensors"


def cognate_log_odds(listed: EncodedList) -> list[Floats]:
    """For each concept, the log odds that each of its pairs is cognate."""
    weights = shipped_classifier()
    features = with_context(listed, pair_features(listed), weights)
    return [stage_log_odds(weights, "second", rows) for rows in features]


def with_context(listed: EncodedList, features: Sequence[Floats], weights: Arrays) -> list[Floats]:
    """The second stage's inputs: the first stage's, and context features from its predictions."""
    first = [stage_log_odds(weights, "first", rows) for rows in features]
    return list(map(np.hstack, zip(features, context_features(listed, first), strict=True)))


@one_blas_thread()
def stage_log_odds(weights: Arrays, stage: str, features: Floats) -> Floats:
    """A logistic regression plus one hidden layer. Training calls it with torch's tensors."""
    inputs = (features - weights[f"{stage} mean"]) / weights[f"{stage} scale"]
    hidden = (inputs @ weights[f"{stage} hidden"] + weights[f"{stage} hidden bias"]).clip(min=0)
    direct = inputs @ weights[f"{stage} direct"] + weights[f"{stage} bias"]
    log_odds: Floats = direct + hidden @ weights[f"{stage} out"]
    return log_odds


@cache
def shipped_classifier() -> Arrays:
    with open_weights(WEIGHTS, SPEC) as (arrays, _):
        return arrays
