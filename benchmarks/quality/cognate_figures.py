"""Measuring a scorer's ranking of known cognates, directly or through Kinword's commands."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from benchmarks.markdown import print_row
from core.cognates.metrics import average_precision, mean_recall_at
from core.cognates.scorer import Rows, Scorer, Vocabulary
from core.progress import finish

TOPS = (1, 10, 100)
NO_ROWS = np.empty(0, np.int32)

Ranked = Iterable[tuple[Hashable, Hashable, float]]
"""Words, each with a candidate and its probability."""


def recalls(ranked: Ranked, cognates: Iterable[Sequence[Hashable]]) -> np.ndarray:
    """Recall at each of `TOPS` in one direction. A cognate that was not ranked is missed."""
    scores: dict[Hashable, dict[Hashable, float]] = defaultdict(dict)
    for word, candidate, probability in ranked:
        scores[word][candidate] = probability
    wanted = defaultdict(list)
    for word, cognate in cognates:
        wanted[word].append(scores[word].get(cognate, -np.inf))
    words = [(list(scores[word].values()), found) for word, found in wanted.items()]
    return np.array([mean_recall_at(k, words) for k in TOPS])


def scorer_recalls(
    scorer: Scorer,
    a: Vocabulary,
    b: Vocabulary,
    cognates: Rows,
    *,
    top: int = max(TOPS),
    most_words: int | None = None,
    sides: Sequence[int] = (0, 1),
) -> np.ndarray:
    """`recalls` averaged over the `sides` asked from, for all words or a sample of `most_words`."""
    directions = []
    for side in sides:
        rows = np.random.default_rng(0).permutation(np.unique(cognates[:, side]))[:most_words]
        asked = {"rows_a": NO_ROWS, "rows_b": NO_ROWS, ("rows_a", "rows_b")[side]: np.sort(rows)}
        found = finish(scorer.rank(a, b, top=top, **asked))
        own, other = (found.b, found.a) if side else (found.a, found.b)
        ranked = zip(own.tolist(), other.tolist(), found.probability.tolist(), strict=True)
        sampled = cognates[np.isin(cognates[:, side], rows)]
        directions.append(recalls(ranked, sampled[:, [side, 1 - side]].tolist()))
    return np.mean(directions, axis=0)


def all_scores(scorer: Scorer, a: Vocabulary, b: Vocabulary) -> np.ndarray:
    """Every pair of two short lists. Shape: (words of a, words of b)."""
    shape = len(a.words), len(b.words)
    return scorer.score(a, b, *np.indices(shape, np.int32).reshape(2, -1)).reshape(shape)


def table_recall(scores: np.ndarray, cognates: Rows) -> float:
    """Recall@1 from `all_scores`, averaged over both directions."""
    directions = []
    for table, (own, other) in ((scores, cognates.T), (scores.T, cognates.T[::-1])):
        words = [(table[row], table[row, other[own == row]]) for row in np.unique(own)]
        directions.append(mean_recall_at(1, words))
    return float(np.mean(directions))


def pooled_precision(related: Sequence[np.ndarray], unrelated: Sequence[np.ndarray]) -> float:
    """Average precision over the probabilities of several pairs of languages together."""
    scores = np.concatenate([*related, *unrelated])
    return average_precision(np.arange(len(scores)) < sum(map(len, related)), scores)


def print_figures(*cells: object) -> None:
    """A row in which fractions are printed as percentages."""
    print_row(*(f"{100 * cell:.1f}" if isinstance(cell, float) else cell for cell in cells))
