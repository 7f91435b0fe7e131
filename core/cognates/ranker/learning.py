"""The training loop: learning sound correspondences from labels and from pseudo-labels.

Each round samples words, favouring those with a high prior so that loans and compounds do not
dominate. Pairs that are clearly each other's best match become pseudo-labels (self-training).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from core.cognates.ranker import glosses, storage
from core.cognates.ranker.adagrad import TrainingGroups, adagrad_steps
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.feature_hashing import WEIGHT_COUNT
from core.cognates.ranker.matcher import Matcher, Parameters, TopCandidates, oriented
from core.cognates.ranker.words import EncodedWords
from core.cognates.scorer import Label, Rows, Vocabulary
from core.progress import Progress, Steps, finish

# The least probability of a pseudo-label, and a decision's weight in the loss (a pseudo-label's
# is at most 1). Judgements, not tuned.
MIN_PROBABILITY = 0.2
LABEL_WEIGHT = 3.0
# Sums of squared probabilities. Chosen on distant language pairs other than the tested ones.
_NOISE_MASS, _RELIABLE_MASS = 18, 60
PRETRAINED = Path(__file__).with_name("weights") / "indo-european.safetensors"
# The constants from here on are judgements, not tuned. The cap bounds a round's time and memory.
_PSEUDO_LABEL_EPOCHS, _LABEL_EPOCHS = 2, 5
_MOST_CONFIRMED_A_ROUND = 5000
# Smoothing: about this many pseudo-labels move a bin's weight halfway from its initial value.
_PSEUDOCOUNT = 20
# The bias is -log(size of the larger vocabulary), raised by this so that pseudo-labels are found.
_BIAS_OFFSET = 2.0


def _no_pairs() -> Rows:
    return np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """Confirmed and rejected pairs, each as (row of a, row of b). Shapes: (pairs, 2)."""

    related: Rows = field(default_factory=_no_pairs)
    unrelated: Rows = field(default_factory=_no_pairs)

    @classmethod
    def of(cls, labels: Sequence[Label], a: Vocabulary, b: Vocabulary) -> "LabelledRows":
        """The rows of the labels that pair a word of `a` with a word of `b`, in either order."""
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


class PseudoLabels(NamedTuple):
    """Pairs that the model itself takes for cognates, to train on.

    `pairs` holds (row of a, row of b), shape (pairs, 2), and `probabilities` the model's
    confidence. `lists` has each side's top candidates, from which the negatives are taken.
    """

    pairs: Rows
    probabilities: Floats
    lists: tuple[TopCandidates, TopCandidates]

    @property
    def weights(self) -> Floats:
        """Each pseudo-label's weight in the loss: its squared probability, times a reliability.

        Even unrelated languages give a few confident matches. So the reliability rises from 0 to 1
        as the sum of squared probabilities goes from `_NOISE_MASS` to `_RELIABLE_MASS`.
        """
        squared = self.probabilities**2
        reliability = np.interp(squared.sum(), [_NOISE_MASS, _RELIABLE_MASS], [0, 1])
        return squared * np.float32(reliability)


def training_groups(
    matcher: Matcher, pseudo: PseudoLabels, confirmed: Rows, labelled: LabelledRows
) -> TrainingGroups:
    """Two groups for each positive pair, one for each word, and one for each rejected pair.

    The positives are the `confirmed` pairs, and the pseudo-labels that were not rejected and whose
    words have no confirmed partner.
    """
    usable = (pseudo.probabilities > MIN_PROBABILITY) & ~_among(pseudo.pairs, labelled.unrelated)
    for side in (0, 1):
        usable &= ~np.isin(pseudo.pairs[:, side], labelled.related[:, side])
    positives = np.concatenate([pseudo.pairs[usable], confirmed])
    group_weights = np.append(pseudo.weights[usable], np.full(len(confirmed), LABEL_WEIGHT))
    (forward, forward_sizes), (backward, backward_sizes) = (
        _with_negatives(positives, side, pseudo.lists[side], labelled.related) for side in (0, 1)
    )
    rejected = np.ones(len(labelled.unrelated), np.int64)
    group_weights = np.concatenate([group_weights, group_weights, LABEL_WEIGHT * rejected]).astype(
        np.float32
    )

    rows_a, rows_b = np.ascontiguousarray(np.concatenate([forward, backward, labelled.unrelated]).T)
    features, bounds = matcher.aligner.features(rows_a, rows_b)
    terms, parameters = matcher.terms(rows_a, rows_b), matcher.parameters
    learned = np.add.reduceat(parameters.weights[features], bounds[:-1:2])
    return TrainingGroups(
        features,
        bounds,
        fixed=terms.spelling - learned + terms.priors + np.float32(parameters.bias),
        meanings=terms.meaning + terms.pos + terms.pivot,
        groups=np.cumsum(np.concatenate([[0], forward_sizes, backward_sizes, rejected])),
        related=np.arange(len(group_weights)) < 2 * len(positives),
        group_weights=group_weights,
    )


def _with_negatives(
    positives: Rows, side: int, lists: TopCandidates, related: Rows
) -> tuple[Rows, np.ndarray]:
    """Each positive pair followed by its hard negatives, and the size of each such group.

    The negatives are the other top candidates of the pair's word on `side`, unless `related`.
    """
    own = positives[:, side]
    listed = lists.partners[np.searchsorted(lists.rows, own)]
    partners = np.column_stack([positives[:, 1 - side], listed])
    pairs = np.stack(np.broadcast_arrays(*oriented(side, own[:, None], partners)), axis=-1)
    kept = (partners != partners[:, :1]) & ~_among(pairs, related)
    kept[:, 0] = True
    return pairs[kept], kept.sum(axis=1)


def _among(pairs: Rows, known: Rows) -> np.ndarray:
    key = np.array([1 << 32, 1])
    return np.isin(pairs @ key, known @ key)


@dataclass(frozen=True, slots=True)
class RankerSettings:
    """Training hyperparameters. The learning rate was chosen on the development data.

    Each round samples `sample` words, scores `shortlist` candidates for each, and keeps the best
    `negatives` of them. `pretrained` and `pivot` (the third language) are turned off in ablations.
    """

    self_training_rounds: int = 4
    fine_tuning_rounds: int = 2
    sample: int = 4000
    shortlist: int = 40
    negatives: int = 16
    learning_rate: float = 0.04
    pretrained: bool = True
    pivot: bool = True


@dataclass(frozen=True, eq=False)
class Pretrained:
    """The shipped spelling weights, learned on Indo-European cognates."""

    weights: Floats


def initial_parameters(
    words: tuple[EncodedWords, EncodedWords], settings: RankerSettings, *sizes: int
) -> Parameters:
    """The parameters before training. `sizes` are the word counts of the whole vocabularies."""
    blank = Pretrained(np.zeros(WEIGHT_COUNT, np.float32))
    return Parameters(
        weights=(storage.load(Pretrained, PRETRAINED) if settings.pretrained else blank).weights,
        squared_gradients=np.ones(WEIGHT_COUNT, np.float32),
        thresholds=glosses.cosine_thresholds(words[0].gloss_index, words[1].gloss_index),
        meaning_weights=glosses.MEANING_WEIGHTS,
        pos_weights=glosses.POS_WEIGHTS,
        bias=_BIAS_OFFSET - float(np.log(max(sizes))),
    )


def learn(
    matcher: Matcher, labelled: LabelledRows, settings: RankerSettings, *, rounds: int, seed: int
) -> Steps[Matcher]:
    """Train for `rounds` rounds, and return a matcher with the new parameters.

    Words are sampled from the smaller vocabulary, in proportion to exp(prior).
    """
    generator = np.random.default_rng([seed, rounds])
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    priors = matcher.words[side].priors
    for done in range(rounds):
        yield Progress(done / rounds, "Learning sound correspondences")
        sample = np.argsort(-priors - generator.gumbel(size=len(priors)))[: settings.sample]
        confirmed = labelled.related
        if len(confirmed) > _MOST_CONFIRMED_A_ROUND:
            confirmed = generator.choice(confirmed, _MOST_CONFIRMED_A_ROUND, replace=False)
        pseudo = pseudo_label(matcher, side, sample.astype(np.int32), confirmed, settings)
        examples = training_groups(matcher, pseudo, confirmed, labelled)
        parameters = _with_bin_weights(matcher, pseudo, generator)
        matcher = replace(
            matcher, parameters=_after_adagrad(parameters, examples, settings, generator)
        )
    return matcher


def pseudo_label(
    matcher: Matcher, side: int, rows: Rows, known: Rows, settings: RankerSettings
) -> PseudoLabels:
    """Pair each of `rows` with its best candidate, and drop the clearly improbable pairs.

    A pair's probability is a softmax over itself, both its words' other candidates and "no
    cognate". The words of the `known` pairs are searched too, since they need negatives.
    """

    def lists(side: int, rows: Rows) -> TopCandidates:
        rows = np.union1d(rows, known[:, side])
        return finish(matcher.best(side, rows, top=settings.negatives, widths=settings.shortlist))

    forward = lists(side, rows)
    totals = np.logaddexp(0, logsumexp(forward.log_odds, axis=1))
    promising = forward.log_odds[:, 0] - totals > np.log(MIN_PROBABILITY)
    own, other = forward.rows[promising], forward.partners[promising, 0]
    backward = lists(1 - side, other)
    places = np.searchsorted(backward.rows, other)
    competing = np.where(
        backward.partners[places] == own[:, None], -np.inf, backward.log_odds[places]
    )
    totals = logsumexp(np.column_stack([totals[promising], competing]), axis=1)
    probabilities = np.exp(forward.log_odds[promising, 0] - totals)
    both = (backward, forward) if side else (forward, backward)
    return PseudoLabels(np.column_stack(oriented(side, own, other)), probabilities, both)


def _after_adagrad(
    parameters: Parameters,
    examples: TrainingGroups,
    settings: RankerSettings,
    generator: np.random.Generator,
) -> Parameters:
    epochs = np.where(examples.group_weights == LABEL_WEIGHT, _LABEL_EPOCHS, _PSEUDO_LABEL_EPOCHS)
    order = generator.permutation(np.repeat(np.arange(len(epochs)), epochs))
    weights, squared_gradients = parameters.weights.copy(), parameters.squared_gradients.copy()
    adagrad_steps(weights, squared_gradients, examples, order, learning_rate=settings.learning_rate)
    return replace(parameters, weights=weights, squared_gradients=squared_gradients)


def _with_bin_weights(
    matcher: Matcher, pseudo: PseudoLabels, generator: np.random.Generator
) -> Parameters:
    """Re-estimate the weights of the meaning and part-of-speech bins as log likelihood ratios.

    A weight is log(P(bin given a pseudo-label) / P(bin given a shuffled pair)), smoothed towards
    its initial value.
    """
    if not len(pseudo.pairs):
        return matcher.parameters
    rows = np.ascontiguousarray(pseudo.pairs.T)
    observed = matcher.bins(*rows)
    shuffled = matcher.bins(*(generator.choice(side, 20 * len(side)) for side in rows))

    def estimate(initial: Floats, bins: np.ndarray, random_bins: np.ndarray) -> Floats:
        random_counts = np.bincount(random_bins, minlength=len(initial)) + 1.0
        initial = initial - np.log(np.average(np.exp(initial), weights=random_counts))
        expected = (
            random_counts / random_counts.sum() * np.exp(initial) * pseudo.probabilities.sum()
        )
        found = np.bincount(bins, pseudo.probabilities, len(initial))
        correction = np.log((found + _PSEUDOCOUNT) / (expected + _PSEUDOCOUNT))
        return (initial + correction).astype(np.float32)

    return replace(
        matcher.parameters,
        meaning_weights=estimate(glosses.MEANING_WEIGHTS, observed[0], shuffled[0]),
        pos_weights=estimate(glosses.POS_WEIGHTS, observed[1], shuffled[1]),
    )
