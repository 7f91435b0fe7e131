"""Training the letter network by expectation maximisation (EM), and then on decisions."""

from dataclasses import replace

import numpy as np

from core.cognates.ranker.cluster_model import WeightedPairs
from core.cognates.ranker.learning import LabelledRows, undecided
from core.cognates.ranker.letter_network import LetterNetwork
from core.cognates.ranker.matcher import Matcher, oriented
from core.cognates.ranker.rescoring import IN_SCORING, IN_TRAINING, Rescorer
from core.cognates.scorer import Rows
from core.progress import Progress, Steps, finish

# All were chosen on the development data. EM weighs the best candidates of the likeliest words.
_WORDS, _CANDIDATES, _SHORTLIST, _LEAST_LOG_ODDS = 16_000, 10, 40, -6.0
_ROUNDS, _EPOCHS_A_ROUND, _FINE_TUNING_EPOCHS = 6, 5, 2
_LEAST_PROBABILITY, _CONFIRMED_WEIGHT = 0.05, 10.0
# The network is not trusted with fewer cognates to learn from than the first, as a sum of squared
# probabilities, and fully from the second.
_TOO_FEW, _ENOUGH = 150, 450
# Bounds the time of fine-tuning, as a sum of weights. A judgement, not tuned.
_MOST_EXAMPLES = 3000


def self_train_rescorer(matcher: Matcher, *, seed: int) -> Steps[tuple[Rescorer, WeightedPairs]]:
    """Also returns the pairs that it finds likely, with their probabilities.

    Each round trains on the candidates in proportion to their probabilities, then corrects those.
    """
    pairs, log_odds = _candidates(matcher)
    first = probabilities = _posteriors(pairs, log_odds)
    trust = float(np.interp((first**2).sum(), [_TOO_FEW, _ENOUGH], [0, 1]))
    if not trust:
        return Rescorer.unused(), WeightedPairs(pairs[:0], first[:0])
    generator, rows = np.random.default_rng(seed), np.ascontiguousarray(pairs.T)
    network = LetterNetwork.untrained(*matcher.aligner.spellings, generator)
    steps, spelling = network.steps(matcher.aligner, *rows), matcher.aligner.score(*rows)
    for done in range(_ROUNDS):
        yield Progress(done / _ROUNDS, "Learning the conditions of sound changes")
        weights = probabilities * (probabilities > _LEAST_PROBABILITY)
        network = network.trained(steps, weights, _EPOCHS_A_ROUND, generator)
        corrections = Rescorer(network, trust).corrections(steps, spelling, IN_TRAINING)
        corrections -= np.average(corrections, weights=first)
        probabilities = _posteriors(pairs, log_odds + corrections)
    corrections = Rescorer(network, trust).corrections(steps, spelling, IN_SCORING)
    offset = -float(np.average(corrections, weights=first))
    likely = probabilities > _LEAST_PROBABILITY
    return Rescorer(network, trust, offset), WeightedPairs(pairs[likely], probabilities[likely])


def fine_tune_rescorer(
    rescorer: Rescorer, matcher: Matcher, likely: WeightedPairs, labelled: LabelledRows, seed: int
) -> Rescorer:
    """Go on training on the confirmed pairs, beside the `likely` ones that are still open."""
    if not (rescorer.trust and len(labelled.related) + len(labelled.unrelated)):
        return rescorer
    guesses = undecided(likely, labelled)
    rows = np.ascontiguousarray(np.concatenate([labelled.related, guesses.pairs]).T)
    weights = np.append(np.full(len(labelled.related), _CONFIRMED_WEIGHT), guesses.weights)
    if not weights.sum():
        return rescorer
    steps = rescorer.network.steps(matcher.aligner, *rows)
    epochs = _FINE_TUNING_EPOCHS * min(_MOST_EXAMPLES / weights.sum(), 1)
    network = rescorer.network.trained(steps, weights, epochs, np.random.default_rng(seed))
    return replace(rescorer, network=network)


def _candidates(matcher: Matcher) -> tuple[Rows, np.ndarray]:
    """Pairs of the smaller vocabulary's likeliest words and their best candidates, and log odds."""
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    rows = np.sort(matcher.words[side].by_prior[:_WORDS])
    lists = finish(matcher.best(side, rows, top=_CANDIDATES, widths=_SHORTLIST))
    own, places = np.nonzero(lists.log_odds > _LEAST_LOG_ODDS)
    pairs = np.column_stack(oriented(side, rows[own], lists.partners[own, places]))
    return pairs, lists.log_odds[own, places]


def _posteriors(pairs: Rows, log_odds: np.ndarray) -> np.ndarray:
    """A softmax over each pair, both its words' other pairs, and "no cognate"."""
    odds = np.exp(log_odds, dtype=np.float64)
    totals = sum(np.bincount(rows, odds)[rows] for rows in pairs.T) - odds
    return (odds / (1 + totals)).astype(np.float32)
