"""Choosing which known forms to imitate, with likeness that is learned for each language.

Queries and donors are described by the same columns of keys. A donor's weight falls by a learned
penalty for each column in which it differs from the query.
"""

import numpy as np
from numpy.typing import NDArray

from core.forms.kernels import kernel

Keys = NDArray[np.int32]
Reals = NDArray[np.float64]


@kernel(fastmath=True)
def attend(queries: Keys, donors: Keys, penalties: Reals, allowed: NDArray[np.bool_]) -> Reals:
    """Each query's weight for each donor that it is allowed."""
    weights, light = np.zeros(allowed.shape), penalties.astype(np.float32)
    for query in range(len(queries)):
        for donor in range(len(donors)):
            if allowed[query, donor]:
                penalty = np.float32(0)
                for column in range(len(light)):
                    differs = queries[query, column] != donors[donor, column]
                    penalty += light[column] * np.float32(differs)
                weights[query, donor] = np.exp(-penalty)
    return weights


@kernel(fastmath=True)
def penalty_slopes(queries: Keys, donors: Keys, surplus: Reals) -> Reals:
    """The log-likelihood's gradient, from how much more attention each donor deserved than got."""
    slopes = np.zeros(queries.shape[1])
    for query in range(len(queries)):
        for donor in range(len(donors)):
            amount = surplus[query, donor]
            if abs(amount) > 1e-5:
                for column in range(queries.shape[1]):
                    slopes[column] -= amount * (queries[query, column] != donors[donor, column])
    return slopes
