"""Predicting a form by splicing: one donor's stem change, and another donor's affix."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.forms.analogy.attention import Keys, Reals, attend
from core.forms.analogy.donors import DELETING, NOVEL_CHANGE, UNCHANGED, Donors, joined
from core.forms.analogy.learning import Learned
from core.forms.analogy.likeness import WANTED_CHANGE, Likeness, of_stem
from core.forms.examples import Cell, Example

_STEMS, _AFFIXES, _NEAREST_DONORS = 12, 15, 500


class Analogy:
    def __init__(self, examples: Sequence[Example], likeness: Likeness, learned: Learned) -> None:
        self.likeness, self.learned = likeness, learned
        self.donors = Donors(examples, self.learned.places, self.likeness)
        self._changed = lru_cache(maxsize=256)(self._apply_changes)

    def predict(self, cell: Cell) -> dict[str, float]:
        """Forms with their probabilities."""
        keys = self.likeness.of_cells([cell])
        stems = self._stems(cell.lemma, keys)
        forms: dict[str, float] = defaultdict(float)
        affixes = self._affixes(cell.lemma, list(stems), keys)
        for (stem, weight), weights in zip(stems.items(), affixes, strict=True):
            # Half normalised, so that a stem which no affix suits loses some of its chance.
            chances = weight * weights / np.sqrt(weights.sum() + 1e-100)
            best = np.argsort(-chances)[:_AFFIXES]
            for number, chance in zip(best.tolist(), chances[best].tolist(), strict=True):
                prefix, ending = self.donors.affixes[number]
                forms[prefix + stem + ending] += chance
        total = sum(forms.values()) + 1e-100
        return {form: chance / total for form, chance in forms.items() if form}

    def _stems(self, lemma: str, keys: Keys) -> dict[str, float]:
        donors, (changed, fits) = self.donors, self._changed(lemma)
        query = joined(keys, [WANTED_CHANGE])
        weights = attend(query, donors.change_keys, self.learned.stem_penalties, fits)[0]
        totals = np.bincount(donors.change_numbers, weights * self.learned.shares).tolist()
        stems: dict[str, float] = defaultdict(float)
        for number, stem in changed.items():
            stems[stem] += totals[number]
        for cut in range(min(3, len(lemma))):
            stems[lemma[: len(lemma) - cut]] += NOVEL_CHANGE * UNCHANGED * DELETING**cut
        return dict(sorted(stems.items(), key=lambda item: -item[1])[:_STEMS])

    def _affixes(self, lemma: str, stems: list[str], keys: Keys) -> Reals:
        donors, penalties = self.donors, self.learned.affix_penalties
        everyone = np.ones((1, len(donors.cell_keys)), bool)
        by_cell = attend(keys, donors.cell_keys, penalties[: keys.shape[1]], everyone)[0]
        near = np.argsort(-by_cell[donors.rows] * self.learned.shares)[:_NEAREST_DONORS]
        queries = joined(keys, [of_stem(lemma, stem) for stem in stems])
        everyone = np.ones((len(stems), len(near)), bool)
        weights = attend(queries, donors.affix_keys[near], penalties, everyone)
        weights *= self.learned.shares[near]
        return np.array([np.bincount(donors.affix_numbers[near], row) for row in weights], float)

    def _apply_changes(self, lemma: str) -> tuple[dict[int, str], NDArray[np.bool_]]:
        """The stem from each change that fits the lemma, and which donors have such a change."""
        changes = self.donors.changes
        stems = {n: change.apply(lemma) for n, change in enumerate(changes) if change.fits(lemma)}
        return stems, np.isin(self.donors.change_numbers, list(stems))[None]
