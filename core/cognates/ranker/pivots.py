"""Evidence from a third (pivot) language: two words that both match the same word of it."""

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker.learning import (
    LabelledRows,
    RankerSettings,
    initial_parameters,
    learn,
    pseudo_label,
)
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.words import prepare, priors_of, subset
from core.cognates.scorer import Evidence, Vocabulary
from core.progress import Steps, within

# The words of each language that a pivot model reads, and the odds ratio that a certain link adds.
# Judgements, not tuned.
_MOST_WORDS = 12_000
_CERTAIN_LINK_ODDS = 30


def predicted_links(evidence: Evidence, settings: RankerSettings, *, seed: int) -> Steps[csr_array]:
    """For each pair, the sum over pivot words w of P(a's word matches w) * P(b's word matches w).

    The pivot is the first of `evidence.others`. Shape: (words of a, words of b), sparse.
    """
    third, halves = evidence.others[0], []
    for done, own in enumerate((evidence.a, evidence.b)):
        steps = _match_probabilities(own, third, evidence, settings, seed)
        halves.append((yield from within(done / 2, (done + 1) / 2, steps)))
    return csr_array(halves[0] @ halves[1].T)


def confirmed_links(evidence: Evidence) -> csr_array:
    """For each pair, how often both words are confirmed with the same third-language word.

    Shape: (words of a, words of b), sparse.
    """
    own = (evidence.a.language, evidence.b.language)
    ends = [
        (x, y)
        for label in evidence.labels
        if label.verdict.related
        for x, y in ((label.a, label.b), (label.b, label.a))
        if x.language in own and y.language not in own
    ]
    thirds = {y.id: number for number, (_, y) in enumerate(ends)}
    halves = []
    for side in (evidence.a, evidence.b):
        rows = side.row_of if ends else {}
        pairs = np.array([(rows[x.id], thirds[y.id]) for x, y in ends if x.id in rows], np.int32)
        shape = (len(side.words), len(ends))
        halves.append(csr_array((np.ones(len(pairs)), pairs.reshape(-1, 2).T), shape))
    return csr_array(halves[0] @ halves[1].T)


def link_log_odds(probabilities: csr_array) -> csr_array:
    """What links add to a pair's log odds: log(1 + _CERTAIN_LINK_ODDS * min(probability, 1))."""
    log_odds = csr_array((_CERTAIN_LINK_ODDS * probabilities.minimum(1)).log1p(), dtype=np.float32)
    log_odds.sum_duplicates()
    return log_odds


def _match_probabilities(
    own: Vocabulary, third: Vocabulary, evidence: Evidence, settings: RankerSettings, seed: int
) -> Steps[csr_array]:
    """Train a model of `own` and `third`, and give the probability of each word's best match.

    Only the words with the highest priors take part. Shape: (words of own, words of third).
    """
    rows = [np.argsort(-priors_of(side), kind="stable")[:_MOST_WORDS] for side in (own, third)]
    a, b = subset(own, rows[0]), subset(third, rows[1])
    words = prepare(a, b, priors_of(own)[rows[0]], priors_of(third)[rows[1]])
    labelled = LabelledRows.of(evidence.labels, a, b)
    matcher = Matcher(words, initial_parameters(words, settings, len(third.words), len(own.words)))
    matcher = yield from learn(
        matcher, labelled, settings, rounds=settings.self_training_rounds, seed=seed
    )
    found = pseudo_label(
        matcher, 0, np.arange(len(a.words), dtype=np.int32), labelled.related, settings
    )
    places = (rows[0][found.pairs[:, 0]], rows[1][found.pairs[:, 1]])
    return csr_array((found.probabilities, places), (len(own.words), len(third.words)))
