"""Learning two languages' correspondences from verdicts, and from the model's own best guesses.

Each round samples words, favouring likely roots so that loans and compounds do not dominate,
finds the pairs that are clearly each other's best match, and learns from them (self-training).
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

from core.cognates.ranker import glosses, storage
from core.cognates.ranker.adagrad import Examples, descend
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.contexts import WEIGHT_COUNT
from core.cognates.ranker.examples import (
    LEAST_CHANCE,
    VERDICT_WORTH,
    Guesses,
    Verdicts,
    examples_of,
)
from core.cognates.ranker.matcher import Lists, Matcher, Parameters, oriented
from core.cognates.ranker.words import Words
from core.cognates.scorer import Rows
from core.progress import Progress, Steps, finish

PRETRAINED = Path(__file__).with_name("weights") / "indo-european.safetensors"
_GUESS_PASSES, _VERDICT_PASSES = 2, 5
_MOST_CONFIRMED_A_ROUND = 5000
# How many guesses it takes to move a grade's worth halfway from where it starts.
_FIRST_COUNT = 20
# A pair starts from one over the larger vocabulary's size, raised by this much to get guesses.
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
    """The same words under new parameters. Guesses are sought from the smaller vocabulary."""
    generator = np.random.default_rng([seed, rounds])
    side = int(len(matcher.words[1]) < len(matcher.words[0]))
    roots = matcher.words[side].roots
    for done in range(rounds):
        yield Progress(done / rounds, "Learning sound correspondences")
        sample = np.argsort(-roots - generator.gumbel(size=len(roots)))[: settings.sample]
        confirmed = verdicts.related
        if len(confirmed) > _MOST_CONFIRMED_A_ROUND:
            confirmed = generator.choice(confirmed, _MOST_CONFIRMED_A_ROUND, replace=False)
        guesses = guess(matcher, side, sample.astype(np.int32), confirmed, settings)
        examples = examples_of(matcher, guesses, confirmed, verdicts)
        parameters = _with_worth_of_grades(matcher, guesses, generator)
        matcher = replace(matcher, parameters=_fitted(parameters, examples, settings, generator))
    return matcher


def guess(matcher: Matcher, side: int, rows: Rows, known: Rows, settings: Settings) -> Guesses:
    """Each row's best partner, with its share of the odds of all that compete with the pair."""

    def lists(side: int, rows: Rows) -> Lists:
        rows = np.union1d(rows, known[:, side])
        return finish(matcher.best(side, rows, top=settings.rivals, widths=settings.shortlist))

    forth = lists(side, rows)
    totals = np.logaddexp(0, logsumexp(forth.odds, axis=1))
    hopeful = forth.odds[:, 0] - totals > np.log(LEAST_CHANCE)
    own, other = forth.rows[hopeful], forth.partners[hopeful, 0]
    back = lists(1 - side, other)
    places = np.searchsorted(back.rows, other)
    rivals = np.where(back.partners[places] == own[:, None], -np.inf, back.odds[places])
    totals = logsumexp(np.column_stack([totals[hopeful], rivals]), axis=1)
    chances = np.exp(forth.odds[hopeful, 0] - totals)
    both = (back, forth) if side else (forth, back)
    return Guesses(np.column_stack(oriented(side, own, other)), chances, both)


def _fitted(
    parameters: Parameters, examples: Examples, settings: Settings, generator: np.random.Generator
) -> Parameters:
    passes = np.where(examples.worth == VERDICT_WORTH, _VERDICT_PASSES, _GUESS_PASSES)
    order = generator.permutation(np.repeat(np.arange(len(passes)), passes))
    weights, squares = parameters.weights.copy(), parameters.squares.copy()
    descend(weights, squares, examples, order, rate=settings.rate)
    return replace(parameters, weights=weights, squares=squares)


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
        surplus = np.log((found + _FIRST_COUNT) / (expected + _FIRST_COUNT))
        return (first + surplus).astype(np.float32)

    return replace(
        matcher.parameters,
        meaning_worth=worth(glosses.MEANING_WORTH, guessed[0], shuffled[0]),
        part_worth=worth(glosses.PART_WORTH, guessed[1], shuffled[1]),
    )
