"""The default ranker, as a scorer. See docs/methods/cognates.md for the method."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from core.cognates.ranker import calibration, pivots, storage
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.calibration import Notes
from core.cognates.ranker.examples import Verdicts
from core.cognates.ranker.explanation import Explanation, explain
from core.cognates.ranker.learning import Settings, learn
from core.cognates.ranker.matcher import Lists, Matcher, Parameters, oriented
from core.cognates.ranker.self_training import Adaptation, Links, adapt
from core.cognates.ranker.words import prepare
from core.cognates.scorer import Candidates, Evidence, Probabilities, Rows, Vocabulary
from core.errors import KinwordError
from core.progress import Steps, finish, within
from core.threads import in_blocks

_FILE = "ranker.safetensors"
_BASIC_WORDS = 300


@dataclass(eq=False)
class Ranker:
    """Its `notes` on words fill up as it scores, and are saved with it."""

    adaptation: Adaptation
    parameters: Parameters
    links: Links
    notes_a: Notes
    notes_b: Notes

    @classmethod
    def train(
        cls,
        evidence: Evidence,
        *,
        parent: Self | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int = 0,
    ) -> Steps[Self]:
        """A child takes over only what its parent learned without verdicts on this pair.

        So retraining does not drift, and a verdict that is undone leaves no trace.
        """
        chosen, a, b = Settings(**settings or {}), evidence.a, evidence.b
        if not (a.words and b.words):
            raise KinwordError("Both languages need words. Import a dictionary of each.")
        notes = Notes.blank(a), Notes.blank(b)
        words = prepare(a, b, notes[0].roots, notes[1].roots)
        if parent and parent.adaptation.suits(evidence, words):
            adaptation, done = parent.adaptation, 0.0
        else:
            done = 0.8
            adaptation = yield from within(0.0, done, adapt(evidence, words, chosen, seed=seed))
        links = pivots.link_odds(adaptation.links.matrix(a, b) + pivots.confirmed_links(evidence))
        matcher = Matcher(words, adaptation.parameters, links)
        verdicts = Verdicts.of(evidence.labels, a, b)
        rounds = learn(matcher, verdicts, chosen, rounds=chosen.tuning_rounds, seed=seed)
        matcher = yield from within(done, 1.0, rounds)
        parameters = _for_scoring(matcher.parameters, min(map(len, words)))
        return cls(adaptation, parameters, Links.of(links, a, b), *notes)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return storage.load(cls, folder / _FILE)

    def save(self, folder: Path) -> None:
        storage.save(self, folder / _FILE)

    def score(self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> Probabilities:
        matcher = self._matcher(a, b)
        rows_a, rows_b = (np.ascontiguousarray(rows, np.int32) for rows in (rows_a, rows_b))
        finish(self._note_rivals(matcher, rows_a, rows_b))
        return self._probabilities(rows_a, rows_b, matcher.odds(rows_a, rows_b))

    def rank(
        self,
        a: Vocabulary,
        b: Vocabulary,
        *,
        top: int,
        rows_a: Rows | None = None,
        rows_b: Rows | None = None,
    ) -> Steps[Candidates]:
        matcher = self._matcher(a, b)
        forth = yield from within(0.0, 0.45, self._search(matcher, 0, rows_a, top))
        back = yield from within(0.45, 0.9, self._search(matcher, 1, rows_b, top))
        noting = self._note_rivals(matcher, back.partners.ravel(), forth.partners.ravel())
        yield from within(0.9, 1.0, noting)
        return _united(self._candidates(0, forth, top), self._candidates(1, back, top))

    def explain(self, a: Vocabulary, b: Vocabulary, row_a: int, row_b: int) -> Explanation:
        """Takes a few milliseconds, however large the vocabularies."""
        return explain(self.parameters, self.links, self._notes, (a, b), (row_a, row_b))

    @property
    def _notes(self) -> tuple[Notes, Notes]:
        return self.notes_a, self.notes_b

    def _matcher(self, a: Vocabulary, b: Vocabulary) -> Matcher:
        self.notes_a, self.notes_b = self.notes_a.for_words(a), self.notes_b.for_words(b)
        words = prepare(a, b, self.notes_a.roots, self.notes_b.roots)
        return Matcher(words, self.parameters, self.links.matrix(a, b))

    def _search(self, matcher: Matcher, side: int, asked: Rows | None, top: int) -> Steps[Lists]:
        """Rivals reorder a word's list a little, so it is made longer than asked."""
        roots = matcher.words[side].roots
        rows = (np.arange(len(roots)) if asked is None else np.unique(asked)).astype(np.int32)
        # A short root has many near matches to tell apart, and a long compound has few.
        widths = np.interp(roots[rows], [-2, 1], [top + 16, 2 * top + 60])
        lists = yield from matcher.best(side, rows, top=top + 8 + top // 8, widths=widths)
        self._notes[side].fill(lists, self._notes[1 - side].keys)
        return lists

    def _note_rivals(self, matcher: Matcher, rows_a: Rows, rows_b: Rows) -> Steps[None]:
        for side, rows in enumerate((rows_a, rows_b)):
            lacking = self._notes[side].lacking(rows)
            search = matcher.best(
                side, lacking, top=calibration.RIVALS, widths=calibration.SHORTLIST
            )
            lists = yield from within(side / 2, (side + 1) / 2, search)
            self._notes[side].fill(lists, self._notes[1 - side].keys)

    def _probabilities(self, rows_a: Rows, rows_b: Rows, odds: Floats) -> Probabilities:
        a, b = self._notes
        rivalry = a.rivalry(rows_a, b.keys[rows_b]) + b.rivalry(rows_b, a.keys[rows_a])
        return calibration.probabilities(odds + rivalry)

    def _candidates(self, side: int, lists: Lists, top: int) -> Candidates:
        shape = lists.odds[:, :top].shape
        partners, chances = np.empty(shape, np.int32), np.empty(shape, np.float32)

        def work(start: int, stop: int) -> None:
            rows, listed, odds = (
                lists.rows[start:stop],
                lists.partners[start:stop],
                lists.odds[start:stop],
            )
            found = self._probabilities(*oriented(side, rows[:, None], listed), odds)
            best = np.argsort(-found, axis=1)[:, :top]
            partners[start:stop] = np.take_along_axis(listed, best, axis=1)
            chances[start:stop] = np.take_along_axis(found, best, axis=1)

        list(in_blocks(work, len(lists.rows), size=1000))
        own = np.repeat(lists.rows, shape[1])
        return Candidates(*oriented(side, own, partners.ravel()), chances.ravel())


def _for_scoring(parameters: Parameters, size: int) -> Parameters:
    """Two corrections to what served for learning.

    Meanings find cognates to learn from, but at face value they would pass off synonyms too.
    And learning counts a cognate's variants and derivatives, which a large dictionary is full
    of, as unrelated.
    """
    return replace(
        parameters,
        meaning_worth=parameters.meaning_worth / np.float32(2),
        part_worth=parameters.part_worth / np.float32(2),
        base=parameters.base + 0.35 * math.log(max(size / _BASIC_WORDS, 1)),
    )


def _united(forth: Candidates, back: Candidates) -> Candidates:
    if not (len(forth.a) and len(back.a)):
        return forth if len(forth.a) else back
    a, b = np.append(forth.a, back.a), np.append(forth.b, back.b)
    _, first = np.unique(a.astype(np.int64) << 32 | b, return_index=True)
    return Candidates(a[first], b[first], np.append(forth.probability, back.probability)[first])
