"""The pairs whose probability differs most between two rankings."""

from collections.abc import Collection

import numpy as np

from core.cognates.pair_categories import Routine
from core.cognates.ranking import Ranking
from core.cognates.verdicts import Pair

# Judgements, not tuned.
_LIKELIEST_READ = 20_000
_LEAST_CHANGE = 0.1


def risen(
    before: Ranking, after: Ranking, *, count: int, ignored: Collection[Pair]
) -> list[tuple[int, int, float, float]]:
    """Two ids and both probabilities for the pairs that rose most, routine ones aside.

    A pair that `before` lacks is passed over, since its probability there is unknown.
    """
    new = after.only(np.arange(min(len(after), _LIKELIEST_READ)))
    new = new.only((new.routine == Routine.NO) & ~new.among(ignored))
    old = before.only(before.among(list(zip(new.a.tolist(), new.b.tolist(), strict=True))))
    old_keys, new_keys = (side.a.astype(np.int64) << 32 | side.b for side in (old, new))
    _, in_old, in_new = np.intersect1d(old_keys, new_keys, return_indices=True)
    was, now = old.probability[in_old], new.only(in_new)
    changes = now.probability - was
    return [
        (int(now.a[i]), int(now.b[i]), float(was[i]), float(now.probability[i]))
        for i in np.argsort(-changes, kind="stable")[:count]
        if changes[i] >= _LEAST_CHANGE
    ]
