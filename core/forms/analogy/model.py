"""Predicting a form from one donor's stem change and another donor's affix.

Segmentations and attention penalties are learned by predicting each form from the others.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.analogy import attention
from core.forms.analogy.attention import CellAttributes, Keys, Penalties, Reals, attend
from core.forms.analogy.donors import DELETING, UNCHANGED, Donors, joined, numbered, possible_cuts
from core.forms.examples import Example, ParadigmCell, is_held_out_whole
from core.forms.tags import inflection_of

# All are a judgement. Other settings did no better on the development sets.
_GROUP_ROWS = 150
_ROUNDS, _WARMUP_ROUNDS = 16, 3
_L2_PENALTY, _LEARNING_RATE = 2.0, 0.5
_TEMPERING = 0.3
"""An exponent on the posterior. Below 1, so that less likely splits still serve as donors."""
_LEAST_SHARE = 0.01
_NOVEL_CHANGE, _NOVEL_AFFIX = np.exp(-7.0), np.exp(-8.0)
"""The weight, beside a perfect donor's 1, of something that no donor has."""
_WANTED_CHANGE = (1, 1)
"""A query has edits, and inner ones. The fit of such specific changes is better evidence."""
_STEMS, _AFFIXES, _NEAREST_DONORS = 12, 15, 500


class AnalogyParameters(NamedTuple):
    """`places` are rows of `possible_cuts`, and `shares` their weights within an example."""

    places: NDArray[np.int64]
    shares: Reals
    stem_penalties: Reals
    affix_penalties: Reals


def learn(
    examples: Sequence[Example], attributes: CellAttributes, *, composing: bool
) -> AnalogyParameters:
    """Expectation-maximisation, in groups since its time grows with the square of the rows.

    A `composing` model predicts each form from those with other tags only. So it learns to put
    an ending together from parts: a tense from one donor, say, and a person from another.
    """
    prior = attributes.prior()
    penalties = Penalties(*map(np.copy, prior))
    squares = [np.ones_like(side) for side in prior]
    count = -(-len(examples) // _GROUP_ROWS)
    places, shares = [], []
    for rows in np.array_split(np.arange(len(examples)), count):
        group = _Group([examples[row] for row in rows], attributes, composing)
        for round_ in range(max(_ROUNDS // count, _WARMUP_ROUNDS + 2)):
            gradients = group.em_step(penalties)
            for side in range(2 if round_ >= _WARMUP_ROUNDS else 0):
                gradient = gradients[side] - _L2_PENALTY / count * (penalties[side] - prior[side])
                squares[side] += gradient**2
                moved = penalties[side] + _LEARNING_RATE * gradient / np.sqrt(squares[side])
                penalties[side][:] = np.maximum(moved, 0)
        kept = group.shares > _LEAST_SHARE
        places.append(group.places[kept] + np.array([rows[0], 0, 0]))
        shares.append(group.shares[kept])
    return AnalogyParameters(np.concatenate(places), np.concatenate(shares), *penalties)


class _Group:
    """A batch of examples, with the state of expectation-maximisation over their segmentations."""

    def __init__(
        self, examples: Sequence[Example], attributes: CellAttributes, composing: bool
    ) -> None:
        self.places = np.array(possible_cuts(examples), np.int64)
        self.donors = donors = Donors(examples, self.places, attributes)
        rows = donors.rows
        self.shares = 1 / np.bincount(rows)[rows]
        self.queries = joined(donors.cell_keys, [_WANTED_CHANGE] * len(examples))
        self.novel_changes, self.novel_affixes = donors.novel_probabilities()
        added = np.array([len(change.added) for change in donors.changes])[donors.change_numbers]
        self.length_prior = (1.0 if composing else 0.5) ** added
        _, groups = numbered(
            inflection_of(tags) if composing else lemma if is_held_out_whole(lemma) else row
            for row, (lemma, _, tags) in enumerate(examples)
        )
        fits = np.array([[c.fits(example.lemma) for c in donors.changes] for example in examples])
        self.may_give_change = (groups[:, None] != groups[rows]) & fits[:, donors.change_numbers]
        self.may_give_affix = groups[rows, None] != groups[rows]
        self.same_change = np.nonzero(donors.change_numbers[:, None] == donors.change_numbers)
        self.same_affix = np.nonzero(donors.affix_numbers[:, None] == donors.affix_numbers)

    def em_step(self, penalties: Penalties) -> Penalties:
        """Update the segmentations' shares, and return the log-likelihood's gradient."""
        donors, rows = self.donors, self.donors.rows
        stem = attend(self.queries, donors.change_keys, penalties.stem, self.may_give_change)
        affix = attend(donors.affix_keys, donors.affix_keys, penalties.affix, self.may_give_affix)
        stem *= self.shares
        affix *= self.shares
        stem_totals, affix_totals = stem.sum(1) + _NOVEL_CHANGE, affix.sum(1) + _NOVEL_AFFIX

        (changed, change_donors), (affixed, _) = self.same_change, self.same_affix
        right_stem, right_affix = stem[rows[changed], change_donors], affix[self.same_affix]
        for_stem = np.bincount(changed, right_stem) + _NOVEL_CHANGE * self.novel_changes
        for_affix = np.bincount(affixed, right_affix) + _NOVEL_AFFIX * self.novel_affixes
        posterior = self._per_example(for_stem * for_affix / affix_totals + 1e-300)
        shares = self._per_example(posterior**_TEMPERING * self.length_prior)
        self.shares = (self.shares + shares) / 2

        stem /= -stem_totals[:, None]
        expected = right_stem * (posterior / (for_stem + 1e-300))[changed]
        np.add.at(stem, (rows[changed], change_donors), expected)
        affix *= -(posterior / affix_totals)[:, None]
        affix[self.same_affix] += right_affix * (posterior / (for_affix + 1e-300))[affixed]
        return Penalties(
            attention.penalty_gradients(self.queries, donors.change_keys, stem),
            attention.penalty_gradients(donors.affix_keys, donors.affix_keys, affix),
        )

    def _per_example(self, weights: Reals) -> Reals:
        return weights / np.bincount(self.donors.rows, weights)[self.donors.rows]


class Analogy:
    """Inflects by joining the stem change of one known form to the affix of another."""

    def __init__(
        self, examples: Sequence[Example], attributes: CellAttributes, learned: AnalogyParameters
    ) -> None:
        self.attributes, self.learned = attributes, learned
        self.donors = Donors(examples, self.learned.places, self.attributes)
        self._changed = lru_cache(maxsize=256)(self._apply_changes)

    def predict(self, cell: ParadigmCell) -> dict[str, float]:
        """Forms with their probabilities."""
        keys = self.attributes.of_cells([cell])
        stems = self._stems(cell.lemma, keys)
        forms: dict[str, float] = defaultdict(float)
        affixes = self._affixes(cell.lemma, list(stems), keys)
        for (stem, weight), weights in zip(stems.items(), affixes, strict=True):
            # Half normalised, so that a stem which no affix suits is less probable.
            probs = weight * weights / np.sqrt(weights.sum() + 1e-100)
            best = np.argsort(-probs)[:_AFFIXES]
            for number, probability in zip(best.tolist(), probs[best].tolist(), strict=True):
                prefix, ending = self.donors.affixes[number]
                forms[prefix + stem + ending] += probability
        total = sum(forms.values()) + 1e-100
        return {form: probability / total for form, probability in forms.items() if form}

    def _stems(self, lemma: str, keys: Keys) -> dict[str, float]:
        donors, (changed, fits) = self.donors, self._changed(lemma)
        query = joined(keys, [_WANTED_CHANGE])
        weights = attend(query, donors.change_keys, self.learned.stem_penalties, fits)[0]
        totals = np.bincount(donors.change_numbers, weights * self.learned.shares).tolist()
        stems: dict[str, float] = defaultdict(float)
        for number, stem in changed.items():
            stems[stem] += totals[number]
        for cut in range(min(3, len(lemma))):
            stems[lemma[: len(lemma) - cut]] += _NOVEL_CHANGE * UNCHANGED * DELETING**cut
        return dict(sorted(stems.items(), key=lambda item: -item[1])[:_STEMS])

    def _affixes(self, lemma: str, stems: list[str], keys: Keys) -> Reals:
        donors, penalties = self.donors, self.learned.affix_penalties
        everyone = np.ones((1, len(donors.cell_keys)), bool)
        by_cell = attend(keys, donors.cell_keys, penalties[: keys.shape[1]], everyone)[0]
        near = np.argsort(-by_cell[donors.rows] * self.learned.shares)[:_NEAREST_DONORS]
        queries = joined(keys, [attention.of_stem(lemma, stem) for stem in stems])
        everyone = np.ones((len(stems), len(near)), bool)
        weights = attend(queries, donors.affix_keys[near], penalties, everyone)
        weights *= self.learned.shares[near]
        return np.array([np.bincount(donors.affix_numbers[near], row) for row in weights], float)

    def _apply_changes(self, lemma: str) -> tuple[dict[int, str], NDArray[np.bool_]]:
        """The stem from each change that fits the lemma, and which donors have such a change."""
        changes = self.donors.changes
        stems = {n: change.apply(lemma) for n, change in enumerate(changes) if change.fits(lemma)}
        return stems, np.isin(self.donors.change_numbers, list(stems))[None]
