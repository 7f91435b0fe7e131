"""Learning two languages' correspondences from verdicts, and from the model's own best guesses.

Each round samples words, favouring likely roots so that loans and compounds do not dominate,
finds the pairs that are clearly each other's best match, and learns from them (self-training).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from core.cognates.ranker import glosses, storage
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.contexts import WEIGHT_COUNT
from core.cognates.ranker.descent import Examples, descend
from core.cognates.ranker.matcher import Lists, Matcher, Parameters, oriented
from core.cognates.ranker.words import Words
from core.cognates.scorer import Label, Rows, Vocabulary
from core.progress import Progress, Steps, finish

PRETRAINED = Path(__file__).with_name("weights") / "indo-european.safetensors"
_GUESS_PASSES, _VERDICT_PASSES = 2, 5
_VERDICT_WORTH = 3.0
_LEAST_CHANCE = 0.2
_FIRST_COUNT = 20
# Against one in the larger vocabulary: sounds are scored against chance letters, not real words.
_BASE = 2.0


@dataclass(frozen=True, slots=True)
class Settings:
    """`sample` words a round each get `shortlist` candidates, and `rivals` of them to beat.

    `pretrained` and `pivot` can be turned off to measure what they are worth.
    """

    adapting_rounds: int = 4
    tuning_rounds: int = 2
    sample: int = 4000
    shortlist: int = 40
    rivals: int = 16
    rate: float = 0.04
    pretrained: bool = True
    pivot: bool = True


@dataclass(frozen=True, eq=False)
class Pretrained:
    weights: Floats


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
    """Pairs of a row of a and a row of b, their chances, and the lists that they came from."""

    pairs: Rows
    chances: Floats
    lists: tuple[Lists, Lists]


def first_parameters(words: tuple[Words, Words], settings: Settings, *sizes: int) -> Parameters:
    """Where learning starts. `sizes` are those of the whole vocabularies."""
    blank = Pretrained(np.zeros(WEIGHT_COUNT, np.float32))
    return Parameters(
        weights=(storage.load(Pretrained, PRETRAINED) if settings.pretrained else blank).weights,
        squares=np.ones(WEIGHT_COUNT, np.float32),
        levels=glosses.chance_cosines(words[0].glossary, words[1].glossary),
        meaning_worth=glosses.MEANING_WORTH,
        part_worth=glosses.PART_WORTH,
        base=_BASE - float(np.log(max(sizes))),
    )


def learn(
    matcher: Matcher, verdicts: Verdicts, settings: Settings, *, rounds: int, seed: int
) -> Steps[Matcher]:
    generator = np.random.default_rng([seed, rounds])
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    roots = matcher.words[side].roots
    for done in range(rounds):
        yield Progress(done / rounds, "Learning sound correspondences")
        sample = np.argsort(-roots - generator.gumbel(size=len(roots)))[: settings.sample]
        guesses = guess(matcher, side, sample.astype(np.int32), verdicts.related, settings)
        examples = _examples(matcher, guesses, verdicts)
        parameters = _with_worth_of_grades(matcher, guesses, generator)
        passes = np.where(examples.worth > 1, _VERDICT_PASSES, _GUESS_PASSES)
        order = generator.permutation(np.repeat(np.arange(len(passes)), passes))
        weights, squares = parameters.weights.copy(), parameters.squares.copy()
        if len(order):
            descend(weights, squares, tuple(examples), order, settings.rate)
        matcher = replace(matcher, parameters=replace(parameters, weights=weights, squares=squares))
    return matcher


def guess(matcher: Matcher, side: int, rows: Rows, known: Rows, settings: Settings) -> Guesses:
    """Each row's best partner, with its share of the odds of all that compete with the pair."""

    def lists(side: int, rows: Rows) -> Lists:
        rows = np.union1d(rows, known[:, side])
        return finish(matcher.best(side, rows, top=settings.rivals, widths=settings.shortlist))

    forth = lists(side, rows)
    totals = np.logaddexp(0, logsumexp(forth.odds, axis=1))
    hopeful = forth.odds[:, 0] - totals > np.log(_LEAST_CHANCE)
    own, other = forth.rows[hopeful], forth.partners[hopeful, 0]
    back = lists(1 - side, other)
    places = np.searchsorted(back.rows, other)
    rivals = np.where(back.partners[places] == own[:, None], -np.inf, back.odds[places])
    totals = logsumexp(np.column_stack([totals[hopeful], rivals]), axis=1)
    chances = np.exp(forth.odds[hopeful, 0] - totals)
    both = (back, forth) if side else (forth, back)
    return Guesses(np.column_stack(oriented(side, own, other)), chances, both)


def _examples(matcher: Matcher, guesses: Guesses, verdicts: Verdicts) -> Examples:
    """A group for each related pair and direction, and one for each unrelated pair."""
    related, unrelated = verdicts.related, verdicts.unrelated
    usable = (guesses.chances > _LEAST_CHANCE) & ~_among(guesses.pairs, unrelated)
    for side in (0, 1):
        usable &= ~np.isin(guesses.pairs[:, side], related[:, side])
    pairs = np.concatenate([guesses.pairs[usable], related])
    worth = np.append(guesses.chances[usable] ** 2, np.full(len(related), _VERDICT_WORTH))
    members, sizes = [], []
    for side, lists in enumerate(guesses.lists):
        partners = lists.partners[np.searchsorted(lists.rows, pairs[:, side])]
        partners = np.column_stack([pairs[:, 1 - side], partners])
        group = np.stack(
            np.broadcast_arrays(*oriented(side, pairs[:, side, None], partners)), axis=-1
        )
        kept = (partners != partners[:, :1]) & ~_among(group, related)
        kept[:, 0] = True
        members.append(group[kept])
        sizes.append(kept.sum(axis=1))
    rows_a, rows_b = np.ascontiguousarray(np.concatenate([*members, unrelated]).T)
    sizes = np.concatenate([[0], *sizes, np.ones(len(unrelated), np.int64)])
    worth = np.concatenate([worth, worth, np.full(len(unrelated), _VERDICT_WORTH)])

    features, bounds = matcher.aligner.features(rows_a, rows_b)
    terms, parameters = matcher.terms(rows_a, rows_b), matcher.parameters
    learned = (
        np.add.reduceat(parameters.weights.take(features), bounds[:-1:2]) if len(rows_a) else 0
    )
    return Examples(
        features,
        bounds,
        fixed=terms.spelling - learned + terms.roots + np.float32(parameters.base),
        meanings=terms.meaning + terms.part + terms.pivot,
        groups=np.cumsum(sizes),
        related=np.arange(len(worth)) < 2 * len(pairs),
        worth=worth.astype(np.float32),
    )


def _among(pairs: Rows, known: Rows) -> np.ndarray:
    key = np.array([1 << 32, 1])
    return np.isin(pairs @ key, known @ key)


def _with_worth_of_grades(
    matcher: Matcher, guesses: Guesses, generator: np.random.Generator
) -> Parameters:
    """Each grade is worth the log of how much commoner it is among guesses than by chance."""
    if not len(guesses.pairs):
        return matcher.parameters
    rows = np.ascontiguousarray(guesses.pairs.T)
    guessed = matcher.grades(*rows)
    shuffled = matcher.grades(*(generator.choice(side, 20 * len(side)) for side in rows))

    def worth(first: Floats, grades: np.ndarray, by_chance: np.ndarray) -> Floats:
        chance = np.bincount(by_chance, minlength=len(first)) + 1.0
        first = first - np.log(np.average(np.exp(first), weights=chance))
        expected = chance / chance.sum() * np.exp(first) * guesses.chances.sum()
        found = np.bincount(grades, guesses.chances, len(first))
        return (first + np.log((found + _FIRST_COUNT) / (expected + _FIRST_COUNT))).astype(
            np.float32
        )

    return replace(
        matcher.parameters,
        meaning_worth=worth(glosses.MEANING_WORTH, guessed[0], shuffled[0]),
        part_worth=worth(glosses.PART_WORTH, guessed[1], shuffled[1]),
    )
