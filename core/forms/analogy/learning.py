"""Learning where forms split and which donors to heed, by predicting each form from the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.analogy.attention import Reals, attend, penalty_slopes
from core.forms.analogy.donors import NOVEL_AFFIX, NOVEL_CHANGE, Donors, joined, numbered
from core.forms.analogy.likeness import WANTED_CHANGE, Likeness, Penalties
from core.forms.analogy.splits import possible_cuts
from core.forms.examples import Example, is_tried_unaided
from core.forms.tags import inflection_of

_GROUP_ROWS = 150
_ROUNDS, _SETTLING_ROUNDS = 16, 3
_FIRMNESS, _STEP = 2.0, 0.5
_SHARPNESS = 0.3
"""Below 1, so that a form's less likely splits still serve as donors."""
_LEAST_SHARE = 0.01


class Learned(NamedTuple):
    """`places` are rows of `possible_cuts`. The `shares` of an example's splits add up to 1."""

    places: NDArray[np.int64]
    shares: Reals
    stem_penalties: Reals
    affix_penalties: Reals


def learn(examples: Sequence[Example], likeness: Likeness, *, composing: bool) -> Learned:
    """Expectation-maximisation, in groups since its time grows with the square of the rows.

    A `composing` model predicts each form from those with other tags only. So it learns to put
    an ending together from parts: a tense from one donor, say, and a person from another.
    """
    prior = likeness.prior()
    penalties = Penalties(*map(np.copy, prior))
    squares = [np.ones_like(side) for side in prior]
    count = -(-len(examples) // _GROUP_ROWS)
    places, shares = [], []
    for rows in np.array_split(np.arange(len(examples)), count):
        group = _Group([examples[row] for row in rows], likeness, composing)
        for round_ in range(max(_ROUNDS // count, _SETTLING_ROUNDS + 2)):
            slopes = group.improve(penalties)
            for side in range(2 if round_ >= _SETTLING_ROUNDS else 0):
                slope = slopes[side] - _FIRMNESS / count * (penalties[side] - prior[side])
                squares[side] += slope**2
                moved = penalties[side] + _STEP * slope / np.sqrt(squares[side])
                penalties[side][:] = np.maximum(moved, 0)
        kept = group.shares > _LEAST_SHARE
        places.append(group.places[kept] + np.array([rows[0], 0, 0]))
        shares.append(group.shares[kept])
    return Learned(np.concatenate(places), np.concatenate(shares), *penalties)


class _Group:
    def __init__(self, examples: Sequence[Example], likeness: Likeness, composing: bool) -> None:
        self.places = np.array(possible_cuts(examples), np.int64)
        self.donors = donors = Donors(examples, self.places, likeness)
        rows = donors.rows
        self.shares = 1 / np.bincount(rows)[rows]
        self.queries = joined(donors.cell_keys, [WANTED_CHANGE] * len(examples))
        self.novel_changes, self.novel_affixes = donors.novel_chances()
        added = np.array([len(split.change.added) for split in donors.splits])
        self.leanings = (1.0 if composing else 0.5) ** added
        _, alone = numbered(
            inflection_of(tags) if composing else lemma if is_tried_unaided(lemma) else row
            for row, (lemma, _, tags) in enumerate(examples)
        )
        fits = np.array([[c.fits(example.lemma) for c in donors.changes] for example in examples])
        self.may_give_change = (alone[:, None] != alone[rows]) & fits[:, donors.change_numbers]
        self.may_give_affix = alone[rows, None] != alone[rows]
        self.same_change = np.nonzero(donors.change_numbers[:, None] == donors.change_numbers)
        self.same_affix = np.nonzero(donors.affix_numbers[:, None] == donors.affix_numbers)

    def improve(self, penalties: Penalties) -> Penalties:
        """Update the splits' shares, and return the log-likelihood's gradient."""
        donors, rows = self.donors, self.donors.rows
        stem = attend(self.queries, donors.change_keys, penalties.stem, self.may_give_change)
        affix = attend(donors.affix_keys, donors.affix_keys, penalties.affix, self.may_give_affix)
        stem *= self.shares
        affix *= self.shares
        stem_totals, affix_totals = stem.sum(1) + NOVEL_CHANGE, affix.sum(1) + NOVEL_AFFIX

        (changed, change_donors), (affixed, _) = self.same_change, self.same_affix
        right_stem, right_affix = stem[rows[changed], change_donors], affix[self.same_affix]
        for_stem = np.bincount(changed, right_stem) + NOVEL_CHANGE * self.novel_changes
        for_affix = np.bincount(affixed, right_affix) + NOVEL_AFFIX * self.novel_affixes
        posterior = self._per_example(for_stem * for_affix / affix_totals + 1e-300)
        shares = self._per_example(posterior**_SHARPNESS * self.leanings)
        self.shares = (self.shares + shares) / 2

        stem /= -stem_totals[:, None]
        deserved = right_stem * (posterior / (for_stem + 1e-300))[changed]
        np.add.at(stem, (rows[changed], change_donors), deserved)
        affix *= -(posterior / affix_totals)[:, None]
        affix[self.same_affix] += right_affix * (posterior / (for_affix + 1e-300))[affixed]
        return Penalties(
            penalty_slopes(self.queries, donors.change_keys, stem),
            penalty_slopes(donors.affix_keys, donors.affix_keys, affix),
        )

    def _per_example(self, weights: Reals) -> Reals:
        return weights / np.bincount(self.donors.rows, weights)[self.donors.rows]
