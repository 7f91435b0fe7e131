"""What a round of learning is shown: related pairs among their rivals, and rejected pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

import numpy as np

from core.cognates.ranker.adagrad import Examples
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.matcher import Lists, Matcher, oriented
from core.cognates.scorer import Label, Rows, Vocabulary

LEAST_CHANCE = 0.2
VERDICT_WORTH = 3.0
_GUESSED_BY_CHANCE, _ENOUGH_GUESSED = 18, 60


def _no_pairs() -> Rows:
    return np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Pairs of a row of a and a row of b."""

    related: Rows = field(default_factory=_no_pairs)
    unrelated: Rows = field(default_factory=_no_pairs)

    @classmethod
    def of(cls, labels: Sequence[Label], a: Vocabulary, b: Vocabulary) -> "Verdicts":
        """Those of the labels that join a word of `a` and a word of `b`, in either order."""
        rows_a, rows_b = (
            {(word.language, word.id): row for row, word in enumerate(side.words)} if labels else {}
            for side in (a, b)
        )
        pairs: dict[bool, set[tuple[int, int]]] = {True: set(), False: set()}
        for label in labels:
            for x, y in permutations((word.language, word.id) for word in (label.a, label.b)):
                if x in rows_a and y in rows_b:
                    pairs[label.verdict.related].add((rows_a[x], rows_b[y]))
        return cls(*(np.array(sorted(found), np.int32).reshape(-1, 2) for found in pairs.values()))


class Guesses(NamedTuple):
    """Pairs of a row of a and a row of b, their chances, and each side's lists of partners."""

    pairs: Rows
    chances: Floats
    lists: tuple[Lists, Lists]

    @property
    def worth(self) -> Floats:
        """At most 1 each. Chance alone gives a few good guesses, which would teach only noise."""
        squares = self.chances**2
        trust = np.interp(squares.sum(), [_GUESSED_BY_CHANCE, _ENOUGH_GUESSED], [0, 1])
        return squares * np.float32(trust)


def examples_of(
    matcher: Matcher, guesses: Guesses, confirmed: Rows, verdicts: Verdicts
) -> Examples:
    """A group for each guess or `confirmed` pair and direction, and one for each rejected pair."""
    usable = (guesses.chances > LEAST_CHANCE) & ~_among(guesses.pairs, verdicts.unrelated)
    for side in (0, 1):
        usable &= ~np.isin(guesses.pairs[:, side], verdicts.related[:, side])
    leaders = np.concatenate([guesses.pairs[usable], confirmed])
    worth = np.append(guesses.worth[usable], np.full(len(confirmed), VERDICT_WORTH))
    (forth, forth_sizes), (back, back_sizes) = (
        _among_rivals(leaders, side, guesses.lists[side], verdicts.related) for side in (0, 1)
    )
    rejected = np.ones(len(verdicts.unrelated), np.int64)
    worth = np.concatenate([worth, worth, VERDICT_WORTH * rejected]).astype(np.float32)

    rows_a, rows_b = np.ascontiguousarray(np.concatenate([forth, back, verdicts.unrelated]).T)
    features, bounds = matcher.aligner.features(rows_a, rows_b)
    terms, parameters = matcher.terms(rows_a, rows_b), matcher.parameters
    learned = np.add.reduceat(parameters.weights[features], bounds[:-1:2])
    return Examples(
        features,
        bounds,
        fixed=terms.spelling - learned + terms.roots + np.float32(parameters.base),
        meanings=terms.meaning + terms.part + terms.pivot,
        groups=np.cumsum(np.concatenate([[0], forth_sizes, back_sizes, rejected])),
        related=np.arange(len(worth)) < 2 * len(leaders),
        worth=worth,
    )


def _among_rivals(leaders: Rows, side: int, lists: Lists, related: Rows) -> tuple[Rows, np.ndarray]:
    """Each pair followed by the other pairs of its word of `side`, and how many that makes."""
    own = leaders[:, side]
    listed = lists.partners[np.searchsorted(lists.rows, own)]
    partners = np.column_stack([leaders[:, 1 - side], listed])
    pairs = np.stack(np.broadcast_arrays(*oriented(side, own[:, None], partners)), axis=-1)
    kept = (partners != partners[:, :1]) & ~_among(pairs, related)
    kept[:, 0] = True
    return pairs[kept], kept.sum(axis=1)


def _among(pairs: Rows, known: Rows) -> np.ndarray:
    key = np.array([1 << 32, 1])
    return np.isin(pairs @ key, known @ key)
