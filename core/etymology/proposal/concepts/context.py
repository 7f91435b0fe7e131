"""The second stage's features: what the first stage's other predictions imply about a pair.

The classifier's weights depend on these columns and their order.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit

from core.cognates.transfer.features import Floats
from core.etymology.proposal.concepts.word_list import Concept, EncodedList
from core.threads import one_blas_thread


def context_features(listed: EncodedList, log_odds: Sequence[Floats]) -> list[Floats]:
    """For each concept, a row for each of its pairs."""
    cognate_shares = listed.language_means([expit(own) for own in log_odds])
    np.fill_diagonal(cognate_shares, cognate_shares.max(axis=1))
    return [
        _features(concept, own, cognate_shares, listed.language[concept.rows])
        for concept, own in zip(listed.concepts, log_odds, strict=True)
    ]


@one_blas_thread()
def _features(
    concept: Concept, log_odds: Floats, cognate_shares: Floats, languages: np.ndarray
) -> Floats:
    """The context features of one concept's pairs. Shape: (pairs, features).

    `cognate_shares` has each two languages' mean probability of cognacy. A product with
    `neighbours` averages over a word's likely cognates, and so asks how those relate to the other
    word. `common` is the expected number of cognates that two words share.
    """
    related = concept.square(expit(log_odds), 1)
    closeness = cognate_shares[np.ix_(languages, languages)]
    sure = related**3
    neighbours = sure / sure.sum(axis=1, keepdims=True)
    common, sizes = related @ related, related.sum(axis=1)
    norms = np.sqrt(np.diag(common))
    others = related - np.eye(len(related), dtype=np.float32)
    twice = neighbours @ neighbours
    excess = (others - closeness)[concept.pairs]
    each_way = (
        _log_odds(neighbours @ related),
        _log_odds(common / sizes[:, None]),
        np.broadcast_to(sizes[:, None] / len(sizes), related.shape),
        np.broadcast_to(others.max(axis=1)[:, None], related.shape),
        _log_odds(neighbours @ closeness),
    )
    mutual = (
        _log_odds(closeness),
        _log_odds(common / np.outer(norms, norms)),
        _log_odds(neighbours @ related @ neighbours.T),
        neighbours @ concept.square(log_odds, 5) @ neighbours.T / 2,
        _log_odds(twice @ related @ twice.T),
        _log_odds(_best_path(related)),
        _log_odds(_best_path(_best_path(_best_path(related)))),
        _log_odds(neighbours @ closeness @ neighbours.T),
    )
    # How much more stable the concept is than the rest, and how close the languages are in all.
    overall = excess.sum() / (len(excess) + 1) * 4, logit(cognate_shares.mean())
    columns = [
        log_odds / 2,
        *(column for matrix in each_way for column in concept.min_and_max(matrix)),
        *(matrix[concept.pairs] for matrix in mutual),
        *(np.full(len(log_odds), value) for value in overall),
    ]
    return np.column_stack(columns).astype(np.float32)


def _best_path(related: Floats) -> Floats:
    """For each two words, the weakest link of the best path through at most one third word."""
    best = related.copy()
    for third in related:
        np.maximum(best, np.minimum.outer(third, third), out=best)
    return best


def _log_odds(probabilities: Floats) -> Floats:
    scaled: Floats = logit(probabilities.clip(0.005, 0.995)) / 2
    return scaled
