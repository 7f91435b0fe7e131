"""Whether a reflex follows from its cognates, according to a model that has not learned it."""

from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from core.forms.reranker import CandidateForms

# All are a judgement.
_EXPECTED_FORMS = 4
_REGULAR_SHARE = 0.95
_LOWEST_LIMIT = 0.25


def expected_forms(candidates: CandidateForms) -> list[str]:
    """The best forms by the transducers alone, since an irregular word is in the word list too."""
    order = np.argsort(-candidates.features[:, :2].sum(axis=1), kind="stable")
    return [candidates.forms[number] for number in order[:_EXPECTED_FORMS]]


def deviation(form: str, expected: Sequence[str]) -> float:
    """The share of its letters in which the form differs from the nearest expected one."""
    return min(Levenshtein.normalized_distance(form, other) for other in expected)


def deviation_limit(held_out: Iterable[float]) -> float:
    """The deviation that few held-out reflexes exceed, so that a weak model is lenient."""
    return max(_LOWEST_LIMIT, float(np.quantile([*held_out] or [1.0], _REGULAR_SHARE)))
