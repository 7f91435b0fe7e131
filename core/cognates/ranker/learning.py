"""Learning the ranker's weights from pseudo-labels and from decisions.

Self-training has two teachers. The cluster model gives the sound laws between roots. Then rounds
of the ranker's own clear matches add what lies outside its slots: prefixes, long words and loans.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

from core.cognates.ranker import glosses, storage
from core.cognates.ranker.adagrad import TrainingGroups, adagrad_steps
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.cluster_model import WeightedPairs, likely_roots
from core.cognates.ranker.feature_hashing import WEIGHT_COUNT
from core.cognates.ranker.matcher import Matcher, Parameters, TopCandidates, oriented
from core.cognates.ranker.words import EncodedWords
from core.cognates.scorer import Label, Rows, Vocabulary
from core.cognates.verdicts import Verdict
from core.progress import Progress, Steps, finish, within

# The least probability of a pseudo-label, and a decision's weight in the loss (a pseudo-label's
# is at most 1). Judgements, not tuned.
MIN_PROBABILITY = 0.2
LABEL_WEIGHT = 3.0
# Sums of squared probabilities. Chosen on distant language pairs other than the tested ones.
_NOISE_MASS, _RELIABLE_MASS = 18, 60
# The cluster model's probabilities are lower than the ranker's, so its pairs count for more, and
# from a lower probability on. Chosen on the development data.
_ROOT_WEIGHT, _LEAST_ROOT_PROBABILITY = np.float32(2), 0.03
# Fine-tuning starts from this share of what self-training added to the weights, for so many
# confirmed pairs. Chosen on the development data.
_CONFIRMED_PAIRS, _SELF_TRAINED_SHARE = (0, 150), (1.0, 0.7)
PRETRAINED = Path(__file__).with_name("weights") / "indo-european.safetensors"
# The constants from here on are judgements, not tuned. The cap bounds a round's time and memory.
_ROOT_EPOCHS, _PSEUDO_LABEL_EPOCHS, _LABEL_EPOCHS = 1, 2, 5
_MOST_CONFIRMED_A_ROUND = 5000
_MOST_REHEARSED, _REHEARSAL = 400, np.float32(0.4)
BASIC_WORDS = 2000
# Smoothing: about this many pseudo-labels move a bin's weight halfway from its initial value.
_PSEUDOCOUNT = 20
# The bias is -log(size of the larger vocabulary), raised by this so that pseudo-labels are found.
_BIAS_OFFSET = 2.0


def _no_pairs() -> Rows:
    return np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """Confirmed and rejected pairs, each as (row of a, row of b). Shapes: (pairs, 2).

    `loans` are those of `related` that were confirmed as loans.
    """

    related: Rows = field(default_factory=_no_pairs)
    unrelated: Rows = field(default_factory=_no_pairs)
    loans: Rows = field(default_factory=_no_pairs)

    @classmethod
    def of(cls, labels: Sequence[Label], a: Vocabulary, b: Vocabulary) -> "LabelledRows":
        """The rows of the labels that pair a word of `a` with a word of `b`, in either order."""
        verdicts = {
            (a.row_of[x.id], b.row_of[y.id]): label.verdict
            for label in labels
            for x, y in permutations((label.a, label.b))
            if (x.language, y.language) == (a.language, b.language)
            and x.id in a.row_of
            and y.id in b.row_of
        }

        def rows(*wanted: Verdict) -> Rows:
            found = sorted(pair for pair, verdict in verdicts.items() if verdict in wanted)
            return np.array(found, np.int32).reshape(-1, 2)

        return cls(rows(Verdict.COGNATE, Verdict.LOAN), rows(Verdict.UNRELATED), rows(Verdict.LOAN))


_Lists = tuple[TopCandidates, TopCandidates]


def _reliability(probabilities: Floats) -> np.float32:
    """How far pseudo-labels can be trusted, from 0 to 1, by their sum of squared probabilities.

    Even unrelated languages give a few confident matches.
    """
    return np.float32(np.interp((probabilities**2).sum(), [_NOISE_MASS, _RELIABLE_MASS], [0, 1]))


def _training_groups(
    matcher: Matcher, positives: WeightedPairs, lists: _Lists, labelled: LabelledRows
) -> TrainingGroups:
    """Two groups for each positive pair, one for each word, and one for each rejected pair."""
    related = np.concatenate([labelled.related, positives.pairs])
    (forward, forward_sizes), (backward, backward_sizes) = (
        _with_negatives(positives.pairs, side, lists[side], related) for side in (0, 1)
    )
    rejected = np.ones(len(labelled.unrelated), np.int64)
    group_weights = np.concatenate([positives.weights, positives.weights, LABEL_WEIGHT * rejected])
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
        related=np.arange(len(group_weights)) < 2 * len(positives.pairs),
        group_weights=group_weights.astype(np.float32),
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
    `negatives` of them. `pretrained`, `pivot` (other languages), `clusters` (the cluster model) and
    `network` (the letter network) are turned off in ablations.
    """

    self_training_rounds: int = 3
    fine_tuning_rounds: int = 2
    sample: int = 4000
    shortlist: int = 40
    negatives: int = 16
    learning_rate: float = 0.04
    pretrained: bool = True
    pivot: bool = True
    clusters: bool = True
    network: bool = True


@dataclass(frozen=True, eq=False)
class Pretrained:
    """The shipped spelling weights, learned on Indo-European cognates."""

    weights: Floats


def shipped_weights() -> Floats:
    return storage.load(Pretrained, PRETRAINED).weights


def _initial_weights(settings: RankerSettings) -> Floats:
    return shipped_weights() if settings.pretrained else np.zeros(WEIGHT_COUNT, np.float32)


def initial_parameters(
    words: tuple[EncodedWords, EncodedWords], settings: RankerSettings, *sizes: int
) -> Parameters:
    """The parameters before training. `sizes` are the word counts of the whole vocabularies."""
    return Parameters(
        weights=_initial_weights(settings),
        squared_gradients=np.ones(WEIGHT_COUNT, np.float32),
        thresholds=glosses.cosine_thresholds(words[0].gloss_index, words[1].gloss_index),
        meaning_weights=glosses.MEANING_WEIGHTS,
        pos_weights=glosses.POS_WEIGHTS,
        bias=_BIAS_OFFSET - float(np.log(max(sizes))),
    )


def adapt(
    matcher: Matcher, labelled: LabelledRows, settings: RankerSettings, *, seed: int
) -> Steps[Matcher]:
    """Learn from the cluster model, then from pseudo-labels, then from any labels."""
    generator = np.random.default_rng(seed)
    yield Progress(0.0, "Looking for sound laws")
    if settings.clusters:
        matcher = _after_roots(matcher, settings, generator)
    for done in range(rounds := settings.self_training_rounds):
        yield Progress((done + 2) / (rounds + 3), "Learning sound correspondences")
        matcher = _after_pseudo_labels(matcher, settings, generator)
    tuning = fine_tune(matcher, labelled, settings, seed=seed)
    return (yield from within((rounds + 2) / (rounds + 3), 1.0, tuning))


def clear_matches(matcher: Matcher, settings: RankerSettings) -> tuple[WeightedPairs, float]:
    """Pseudo-labels for the smaller vocabulary's likeliest words, and the share that have one.

    Both count a pair by its squared probability.
    """
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    rows = matcher.words[side].by_prior[:BASIC_WORDS]
    pairs, probabilities = _best_matches(matcher, side, rows, settings)[0]
    return WeightedPairs(pairs, probabilities**2), float((probabilities**2).sum()) / len(rows)


def trusted(adapted: Parameters, labelled: LabelledRows, settings: RankerSettings) -> Parameters:
    """Move self-trained weights back towards their start, the further the more pairs are confirmed.

    Self-training is too sure of its own mistakes, and decisions teach again what it had right.
    """
    if not len(labelled.related):
        return adapted
    share = np.float32(np.interp(len(labelled.related), _CONFIRMED_PAIRS, _SELF_TRAINED_SHARE))
    start = _initial_weights(settings)
    return replace(adapted, weights=start + share * (adapted.weights - start))


def fine_tune(
    matcher: Matcher,
    labelled: LabelledRows,
    settings: RankerSettings,
    *,
    seed: int,
    guesses: WeightedPairs | None = None,
) -> Steps[Matcher]:
    """Learn from decisions. Each round finds the confirmed pairs' closest rivals anew.

    The model's earlier `guesses` are rehearsed beside them, so that a few decisions, or many
    rejections, cannot undo what it knew.
    """
    guesses = undecided(guesses or WeightedPairs(_no_pairs(), np.empty(0, np.float32)), labelled)
    best = np.argsort(-guesses.weights, kind="stable")[:_MOST_REHEARSED]
    rehearsed = WeightedPairs(guesses.pairs[best], guesses.weights[best] * _REHEARSAL)
    generator = np.random.default_rng(seed)
    rounds = settings.fine_tuning_rounds if len(labelled.related) + len(labelled.unrelated) else 0
    for done in range(rounds):
        yield Progress(done / rounds, "Learning from the decisions")
        confirmed = generator.permutation(labelled.related)[:_MOST_CONFIRMED_A_ROUND]
        weights = np.append(np.full(len(confirmed), LABEL_WEIGHT), rehearsed.weights)
        positives = WeightedPairs(np.concatenate([confirmed, rehearsed.pairs]), weights)
        groups = _training_groups(
            matcher, positives, _rivals(matcher, positives.pairs, settings), labelled
        )
        matcher = _after_adagrad(matcher, groups, _LABEL_EPOCHS, settings, generator)
    return matcher


def undecided(guesses: WeightedPairs, labelled: LabelledRows) -> WeightedPairs:
    """The guesses that were not rejected, and whose words have no confirmed partner."""
    usable = ~_among(guesses.pairs, labelled.unrelated)
    for side in (0, 1):
        usable &= ~np.isin(guesses.pairs[:, side], labelled.related[:, side])
    return WeightedPairs(guesses.pairs[usable], guesses.weights[usable])


def _after_roots(
    matcher: Matcher, settings: RankerSettings, generator: np.random.Generator
) -> Matcher:
    pairs, probabilities = likely_roots(matcher)
    kept = probabilities > _LEAST_ROOT_PROBABILITY
    pairs, probabilities = pairs[kept], probabilities[kept]
    matcher = _with_bin_weights(matcher, WeightedPairs(pairs, probabilities), generator)
    weights = _ROOT_WEIGHT * probabilities
    positives = WeightedPairs(pairs, weights * _reliability(weights))
    groups = _training_groups(matcher, positives, _rivals(matcher, pairs, settings), LabelledRows())
    return _after_adagrad(matcher, groups, _ROOT_EPOCHS, settings, generator)


def _after_pseudo_labels(
    matcher: Matcher, settings: RankerSettings, generator: np.random.Generator
) -> Matcher:
    """One round, on words sampled from the smaller vocabulary in proportion to exp(prior)."""
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    priors = matcher.words[side].priors
    sample = np.argsort(-priors - generator.gumbel(size=len(priors)))[: settings.sample]
    found, lists = _best_matches(matcher, side, sample.astype(np.int32), settings)
    weights = found.weights**2 * _reliability(found.weights)
    kept = found.weights > MIN_PROBABILITY
    positives = WeightedPairs(found.pairs[kept], weights[kept])
    groups = _training_groups(matcher, positives, lists, LabelledRows())
    matcher = _with_bin_weights(matcher, found, generator)
    return _after_adagrad(matcher, groups, _PSEUDO_LABEL_EPOCHS, settings, generator)


def _search(matcher: Matcher, side: int, rows: Rows, settings: RankerSettings) -> TopCandidates:
    search = matcher.best(side, np.unique(rows), top=settings.negatives, widths=settings.shortlist)
    return finish(search)


def _rivals(matcher: Matcher, pairs: Rows, settings: RankerSettings) -> _Lists:
    return _search(matcher, 0, pairs[:, 0], settings), _search(matcher, 1, pairs[:, 1], settings)


def _best_matches(
    matcher: Matcher, side: int, rows: Rows, settings: RankerSettings
) -> tuple[WeightedPairs, _Lists]:
    """Pair each of `rows` with its best candidate, and drop the clearly improbable pairs.

    A pair's probability is a softmax over itself, both its words' other candidates and "no
    cognate". Also returns those candidates.
    """
    forward = _search(matcher, side, rows, settings)
    totals = np.logaddexp(0, logsumexp(forward.log_odds, axis=1))
    promising = forward.log_odds[:, 0] - totals > np.log(MIN_PROBABILITY)
    own, other = forward.rows[promising], forward.partners[promising, 0]
    backward = _search(matcher, 1 - side, other, settings)
    places = np.searchsorted(backward.rows, other)
    competing = np.where(
        backward.partners[places] == own[:, None], -np.inf, backward.log_odds[places]
    )
    totals = logsumexp(np.column_stack([totals[promising], competing]), axis=1)
    probabilities = np.exp(forward.log_odds[promising, 0] - totals)
    found = WeightedPairs(np.column_stack(oriented(side, own, other)), probabilities)
    return found, ((backward, forward) if side else (forward, backward))


def _after_adagrad(
    matcher: Matcher,
    examples: TrainingGroups,
    epochs: int,
    settings: RankerSettings,
    generator: np.random.Generator,
) -> Matcher:
    parameters = matcher.parameters
    order = generator.permutation(np.repeat(np.arange(len(examples.related)), epochs))
    weights, squared_gradients = parameters.weights.copy(), parameters.squared_gradients.copy()
    adagrad_steps(weights, squared_gradients, examples, order, learning_rate=settings.learning_rate)
    trained = replace(parameters, weights=weights, squared_gradients=squared_gradients)
    return replace(matcher, parameters=trained)


def _with_bin_weights(
    matcher: Matcher, pseudo: WeightedPairs, generator: np.random.Generator
) -> Matcher:
    """Re-estimate the weights of the meaning and part-of-speech bins as log likelihood ratios.

    A weight is log(P(bin given a pseudo-label) / P(bin given a shuffled pair)), smoothed towards
    its initial value.
    """
    if not len(pseudo.pairs):
        return matcher
    rows = np.ascontiguousarray(pseudo.pairs.T)
    observed = matcher.bins(*rows)
    shuffled = matcher.bins(*(generator.choice(side, 20 * len(side)) for side in rows))

    def estimate(initial: Floats, bins: np.ndarray, random_bins: np.ndarray) -> Floats:
        random_counts = np.bincount(random_bins, minlength=len(initial)) + 1.0
        initial = initial - np.log(np.average(np.exp(initial), weights=random_counts))
        expected = random_counts / random_counts.sum() * np.exp(initial) * pseudo.weights.sum()
        found = np.bincount(bins, pseudo.weights, len(initial))
        correction = np.log((found + _PSEUDOCOUNT) / (expected + _PSEUDOCOUNT))
        return (initial + correction).astype(np.float32)

    parameters = replace(
        matcher.parameters,
        meaning_weights=estimate(glosses.MEANING_WEIGHTS, observed[0], shuffled[0]),
        pos_weights=estimate(glosses.POS_WEIGHTS, observed[1], shuffled[1]),
    )
    return replace(matcher, parameters=parameters)
