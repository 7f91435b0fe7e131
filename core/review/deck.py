"""Choosing from a ranking the pairs that a queue deals, and giving each a priority."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from core.cognates.pair_categories import Routine
from core.cognates.ranker import Ranker, glosses
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.calibration import LOG_ODDS_SCALE
from core.cognates.ranker.learning import RankerSettings, initial_parameters
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.words import prepare, priors_of, subset
from core.cognates.ranking import Ranking
from core.cognates.scorer import Rows, Vocabulary
from core.cognates.verdicts import Pair
from core.review.queue import Deck, Order, kinship_keys
from core.review.word_families import WordPair

# How many of a ranking's likeliest pairs are read, and how many make a deck. Pairs with different
# meanings lie deep in the ranking, so many more have their sounds scored. These bound the time.
_LIKELIEST_READ, _DECK_SIZE, _SCORED_FOR_DRIFT = 60_000, 3000, 40_000
# The rest are in log odds, or weigh them. They were set by reading the Finnish and North Sami
# queue, and on Álgu's development part. Being surer than this makes no card more rewarding.
_SURE = 3.0
_PRIOR_WEIGHT, _DERIVATIVE_PENALTY, _ROUTINE_PENALTY = 0.5, 2.0, 6.0
# Sounds that score less are doubtful. Those that score much more only make a longer word.
_FAIR_SOUNDS, _GOOD_SOUNDS, _DOUBT_WEIGHT = 3.0, 4.5, 0.5
# How many of a pair's first sounds are read, of which about half usually count, and how many
# other pairs give a correspondence half of its full support.
_SOUNDS_READ, _HALF_SUPPORT = 6, 3
_NONE = np.zeros((0, _SOUNDS_READ), np.float32)


@dataclass(frozen=True, eq=False)
class _Pairs:
    """Pairs of a ranking, with their words' rows and the sum of their words' priors."""

    ranking: Ranking
    rows_a: Rows
    rows_b: Rows
    priors: Floats

    def only(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "_Pairs":
        rows = self.rows_a[chosen], self.rows_b[chosen]
        return _Pairs(self.ranking.only(chosen), *rows, self.priors[chosen])

    def best(self, priority: np.ndarray, size: int, decided: Collection[Pair]) -> NDArray[np.intp]:
        """The places of the best open pairs, and of the best decided ones, which can be undone."""
        order = np.argsort(-priority, kind="stable")
        is_decided = self.ranking.among(decided)[order]
        return np.append(order[~is_decided][:size], order[is_decided][:size])


def make_deck(
    ranking: Ranking,
    a: Vocabulary,
    b: Vocabulary,
    order: Order,
    *,
    ranker: Ranker | None,
    decided: Collection[Pair] = (),
) -> Deck:
    """The deck of a ranking of `a` against `b`. Without a `ranker`, an untrained one is used."""
    priors = _priors(a, b, ranker)
    pairs = _with_rows(_eligible(ranking, order, len(decided)), a, b, priors)
    size = _SCORED_FOR_DRIFT if order is Order.DRIFTED else _DECK_SIZE
    pairs = pairs.only(pairs.best(_priority(pairs, order), size, decided))
    if not len(pairs.ranking):
        return Deck(pairs.ranking, [], pairs.priors, {}, _NONE.astype(np.intp), _NONE)
    matcher, rows_a, rows_b = _matcher(pairs, a, b, priors, ranker)
    priority = _with_sounds(pairs, order, matcher, rows_a, rows_b)
    kept = pairs.best(priority, _DECK_SIZE, decided)
    kept = kept[np.isfinite(priority[kept])]
    pairs, found = pairs.only(kept), _correspondences(matcher, rows_a[kept], rows_b[kept])
    words = [(a.words[i], b.words[j]) for i, j in zip(pairs.rows_a, pairs.rows_b, strict=True)]
    by_key = _by_kinship_key(words)
    priority = priority[kept] - _DERIVATIVE_PENALTY * _are_derived(words, pairs.ranking, by_key)
    return Deck(pairs.ranking, words, priority, by_key, found, _support(found, pairs.ranking))


def _priors(a: Vocabulary, b: Vocabulary, ranker: Ranker | None) -> tuple[Floats, Floats]:
    if ranker is None:
        return priors_of(a), priors_of(b)
    return ranker.statistics_a.for_words(a).priors, ranker.statistics_b.for_words(b).priors


def _by_kinship_key(words: Sequence[WordPair]) -> dict[Hashable, list[int]]:
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, pair in enumerate(words):
        for key in kinship_keys(pair):
            places[key].append(place)
    return dict(places)


def _are_derived(
    words: Sequence[WordPair], pairs: Ranking, by_key: Mapping[Hashable, Sequence[int]]
) -> Floats:
    """1 for a pair whose family has a likely pair of two shorter words, and otherwise 0."""
    lengths = [(len(x.spelling), len(y.spelling)) for x, y in words]
    is_likely, derived = (pairs.probability >= 0.5).tolist(), np.zeros(len(words), np.float32)
    for places in (places for places in by_key.values() if len(places) > 1):
        if likely := [lengths[place] for place in places if is_likely[place]]:
            x, y = min(likely, key=sum)
            derived[[p for p in places if lengths[p][0] > x and lengths[p][1] > y]] = 1
    return derived


def _eligible(ranking: Ranking, order: Order, decided: int) -> Ranking:
    if order is Order.DRIFTED:
        return ranking.only(ranking.routine == Routine.NO)
    places = np.arange(len(ranking))
    if order is Order.INHERITED:
        places = np.flatnonzero((ranking.loan < 0.5) & (ranking.routine == Routine.NO))
    return ranking.only(places[: _LIKELIEST_READ + decided])


def _with_rows(
    ranking: Ranking, a: Vocabulary, b: Vocabulary, priors: tuple[Floats, Floats]
) -> _Pairs:
    rows_a, rows_b = _rows(a, ranking.a), _rows(b, ranking.b)
    pairs = _Pairs(ranking, rows_a, rows_b, priors[0][rows_a] + priors[1][rows_b])
    return pairs.only((rows_a >= 0) & (rows_b >= 0))


def _rows(vocabulary: Vocabulary, ids: np.ndarray) -> Rows:
    """Each id's row, or -1."""
    known = np.fromiter(vocabulary.row_of, np.intp)
    rows = np.full(max(ids.max(initial=0), known.max(initial=0)) + 1, -1, np.int32)
    rows[known] = np.arange(len(known))
    return rows.take(ids)


def _priority(pairs: _Pairs, order: Order) -> Floats:
    """In log odds. Likely pairs of short, basic words come first."""
    probability = pairs.ranking.probability
    if order is Order.INHERITED:
        probability = probability * (1 - pairs.ranking.loan)
    log_odds = np.clip(logit(probability), -20, _SURE)
    penalty = _ROUTINE_PENALTY * (pairs.ranking.routine != Routine.NO)
    return np.asarray(log_odds + _PRIOR_WEIGHT * pairs.priors - penalty, np.float32)


def _matcher(
    pairs: _Pairs,
    a: Vocabulary,
    b: Vocabulary,
    priors: tuple[Floats, Floats],
    ranker: Ranker | None,
) -> tuple[Matcher, Rows, Rows]:
    """A matcher of these pairs' words alone, and the pairs as its rows."""
    own_a, rows_a = np.unique(pairs.rows_a, return_inverse=True)
    own_b, rows_b = np.unique(pairs.rows_b, return_inverse=True)
    words = prepare(subset(a, own_a), subset(b, own_b), priors[0][own_a], priors[1][own_b])
    if ranker:
        parameters = ranker.parameters
    else:
        parameters = initial_parameters(words, RankerSettings(), len(a.words), len(b.words))
    return Matcher(words, parameters), rows_a.astype(np.int32), rows_b.astype(np.int32)


def _with_sounds(
    pairs: _Pairs, order: Order, matcher: Matcher, rows_a: Rows, rows_b: Rows
) -> Floats:
    """The priority, adjusted by how well the sounds match. -inf for a pair not of this queue."""
    priority = _priority(pairs, order)
    sounds = LOG_ODDS_SCALE * matcher.aligner.score(rows_a, rows_b)
    if order is not Order.DRIFTED:
        doubt = np.maximum(_FAIR_SOUNDS - sounds, 0)
        return np.asarray(priority - _DOUBT_WEIGHT * doubt, np.float32)
    # Words that have no glosses to compare are not known to differ.
    differ = glosses.MEANING_WEIGHTS[matcher.bins(rows_a, rows_b)[0]] < 0
    priority = priority / 2 + _PRIOR_WEIGHT * pairs.priors / 2 + np.minimum(sounds, _GOOD_SOUNDS)
    return np.asarray(np.where(differ, priority, -np.inf), np.float32)


def _correspondences(matcher: Matcher, rows_a: Rows, rows_b: Rows) -> NDArray[np.intp]:
    """Each pair's first matched sounds, numbered from 1, with 0 where a sound has no partner."""
    x, y = matcher.aligner.sides
    matches = matcher.aligner.align(rows_a, rows_b)[1][:, :_SOUNDS_READ]
    own = x.symbols.take(x.starts[rows_a, None] + np.arange(matches.shape[1]), mode="clip")
    other = y.symbols.take(y.starts[rows_b, None] + matches, mode="clip")
    codes = np.where(matches >= 0, own.astype(np.int64) << 32 | other, -1)
    numbers = np.unique(np.append(-1, codes), return_inverse=True)[1][1:]
    return numbers.reshape(codes.shape)


def _support(correspondences: NDArray[np.intp], pairs: Ranking) -> Floats:
    """A weight for each pair's correspondences, by how many other likely pairs have them."""
    weights = np.broadcast_to(pairs.probability[:, None], correspondences.shape)
    others = np.bincount(correspondences.ravel(), weights.ravel())[correspondences] - weights
    support = (correspondences > 0) * others / (others + _HALF_SUPPORT) / (_SOUNDS_READ / 2)
    return np.asarray(support, np.float32)
