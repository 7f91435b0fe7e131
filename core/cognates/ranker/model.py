"""The default ranker, as a scorer. See docs/methods/cognates.md for the method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from core.cognates.ranker import calibration, storage
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.calibration import WordStatistics
from core.cognates.ranker.derivatives import CarriedDecisions
from core.cognates.ranker.explanation import OtherWords, Reason, explain
from core.cognates.ranker.glosses import glossed_share
from core.cognates.ranker.learning import (
    BASIC_WORDS,
    LabelledRows,
    RankerSettings,
    fine_tune,
    trusted,
)
from core.cognates.ranker.loans import Layers, Sides
from core.cognates.ranker.matcher import LogOddsTerms, Matcher, Parameters, TopCandidates, oriented
from core.cognates.ranker.pivots import PivotLinks
from core.cognates.ranker.rescorer_training import fine_tune_rescorer
from core.cognates.ranker.rescoring import Rescorer
from core.cognates.ranker.self_training import Adaptation, self_train
from core.cognates.ranker.short_lists import AllPairs
from core.cognates.ranker.unit_alignment import Alignment, align_in_units
from core.cognates.ranker.words import Keys, encoded_spellings, keys_of, prepare, subset
from core.cognates.scorer import PROBABLE, Candidates, Evidence, Probabilities, Rows, Vocabulary
from core.errors import KinwordError
from core.lexicon.entries import Word
from core.progress import Steps, finish, within
from core.threads import in_blocks

_FILE = "ranker.safetensors"
# Judgements. The first is a squared probability. The second is in log odds, and saves time.
_FAIRLY_SURE, _WEAKEST_DOUBLET = 0.5, -2.0


@dataclass(eq=False)
class Ranker:
    """A log-linear model of whether two words are related.

    `adaptation` is the result of self-training, and `parameters` and `rescorer` that of fine-tuning
    it on labels. `loans` has the keys of the pairs that were confirmed as loans, shape (pairs, 2).
    The word statistics are computed as scoring needs them, and saved with the model. On short
    lists, the probabilities are those of `all_pairs`.
    """

    adaptation: Adaptation
    parameters: Parameters
    rescorer: Rescorer
    links: PivotLinks
    decisions: CarriedDecisions
    loans: Keys
    layers: Layers
    rival_weight: float
    statistics_a: WordStatistics
    statistics_b: WordStatistics
    all_pairs: AllPairs = field(default_factory=AllPairs)

    @classmethod
    def train(
        cls,
        evidence: Evidence,
        *,
        parent: Self | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int = 0,
    ) -> Steps[Self]:
        """Self-train on the two vocabularies, then fine-tune on the labels.

        From `parent`, only the self-training is reused, never the fine-tuning. So retraining does
        not drift, and a verdict that is undone leaves no trace.
        """
        chosen, a, b = RankerSettings(**settings or {}), evidence.a, evidence.b
        if not (a.words and b.words):
            raise KinwordError("Both languages need words. Import a dictionary of each.")
        statistics = WordStatistics.blank(a), WordStatistics.blank(b)
        words = prepare(a, b, statistics[0].priors, statistics[1].priors)
        if parent and parent.adaptation.is_reusable(evidence, words):
            adaptation, done = parent.adaptation, 0.0
        else:
            done = 0.8
            adaptation = yield from within(
                0.0, done, self_train(evidence, words, chosen, seed=seed)
            )
        links, keys = adaptation.links.with_confirmed(evidence), (keys_of(a), keys_of(b))
        kept, guesses = adaptation.kept_rows(*keys), adaptation.guesses.rows(*keys)
        labelled = LabelledRows.of(evidence.labels, a, b)
        start = trusted(adaptation.parameters, labelled, chosen)
        matcher = Matcher(words, start, links.log_odds(*keys), kept=kept)
        tuning = fine_tune(matcher, labelled, chosen, seed=seed, guesses=guesses)
        matcher = yield from within(done, 1.0, tuning)
        likely = adaptation.likely.rows(*keys)
        rescorer = fine_tune_rescorer(adaptation.rescorer, matcher, likely, labelled, seed)
        confirmed, size = len(labelled.related), max(map(len, words))
        confirmed_share = min(confirmed / min(BASIC_WORDS, *map(len, words)), 0.5)
        shares = max(adaptation.matched_share, confirmed_share), glossed_share(a, b)
        parameters = calibration.for_scoring(matcher.parameters, *shares, size, confirmed)
        loans = np.column_stack([keys[side][labelled.loans[:, side]] for side in (0, 1)])
        decisions = CarriedDecisions.of(labelled, a, b)
        rivals = calibration.rival_weight(size)
        layers = Layers.fit(_sides(matcher), guesses, labelled)
        model = cls(
            adaptation, parameters, rescorer, links, decisions, loans, layers, rivals, *statistics
        )
        matcher = model._matcher(a, b)
        model.all_pairs = AllPairs.of(matcher, partial(model._score, matcher), a, b)
        return model

    @classmethod
    def load(cls, folder: Path) -> Self:
        return storage.load(cls, folder / _FILE)

    def save(self, folder: Path) -> None:
        storage.save(self, folder / _FILE)

    def score(self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> Probabilities:
        matcher = self._matcher(a, b)
        rows_a, rows_b = (np.ascontiguousarray(rows, np.int32) for rows in (rows_a, rows_b))
        if all_pairs := self.all_pairs.for_words(matcher, partial(self._score, matcher), a, b):
            return all_pairs.probabilities[rows_a, rows_b]
        return self._score(matcher, rows_a, rows_b)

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
        if all_pairs := self.all_pairs.for_words(matcher, partial(self._score, matcher), a, b):
            return all_pairs.best(top, rows_a, rows_b)
        forward = yield from within(0.0, 0.45, self._search(matcher, 0, rows_a, top))
        backward = yield from within(0.45, 0.9, self._search(matcher, 1, rows_b, top))
        completing = self._find_competitors(
            matcher, backward.partners.ravel(), forward.partners.ravel()
        )
        yield from within(0.9, 1.0, completing)
        return _union(
            self._candidates(matcher, 0, forward, top), self._candidates(matcher, 1, backward, top)
        )

    def loan_probabilities(
        self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows
    ) -> Probabilities:
        """That each pair, if related, is a loan. NaN until that can be told."""
        sides = encoded_spellings(a, 0), encoded_spellings(b, 1)
        return self.layers.probabilities(sides, rows_a, rows_b)

    def likely_pairs(self, a: Vocabulary, b: Vocabulary) -> list[tuple[Word, Word]]:
        """The basic words' matches that self-training was fairly sure of."""
        guesses = self.adaptation.guesses
        keys = np.column_stack([guesses.a, guesses.b])[guesses.values >= _FAIRLY_SURE]
        found = ((_word(a, i), _word(b, j)) for i, j in keys.tolist())
        return [(x, y) for x, y in found if x and y]

    def align(
        self, a: Vocabulary, b: Vocabulary, spellings: Sequence[tuple[str, str]]
    ) -> list[Alignment]:
        """See `align_in_units`."""
        return align_in_units(self.parameters.weights, a, b, spellings)

    def explain(
        self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows
    ) -> list[list[Reason]]:
        """Each pair's reasons. Only these words are encoded, so it takes milliseconds."""
        (own_a, i), (own_b, j) = (np.unique(x, return_inverse=True) for x in (rows_a, rows_b))
        x, y, places = subset(a, own_a), subset(b, own_b), (i.astype(np.int32), j.astype(np.int32))
        known = self.statistics_a.for_words(x), self.statistics_b.for_words(y)
        inherited = self.loan_probabilities(x, y, *places) <= 1 - PROBABLE
        terms = zip(*self._matcher_with(x, y, known).terms(*places), strict=True)
        return [
            explain(
                LogOddsTerms(*own),
                (x.words[p], y.words[q]),
                self._other_words(a, b, known, np.array([[p], [q]]), inherited[n : n + 1]),
            )
            for n, (own, p, q) in enumerate(zip(terms, *places, strict=True))
        ]

    def _other_words(
        self,
        a: Vocabulary,
        b: Vocabulary,
        known: tuple[WordStatistics, WordStatistics],
        rows: np.ndarray,
        inherited: np.ndarray,
    ) -> OtherWords:
        """For one pair, whose words have these `rows` in `known`. Shape: (2, 1)."""
        keys, rivals = (known[0].keys[rows[0]], known[1].keys[rows[1]]), []
        for own, row, partner, other in zip(known, rows, keys[::-1], (b, a), strict=True):
            rival = own.best_rival(row[0], partner[0], inherited=inherited[0])
            penalty = self.rival_weight * float(own.penalty(row, partner, inherited)[0])
            rivals.append((_word(other, rival), penalty))
        decided = [(_word(a, i), _word(b, j)) for i, j in self.decisions.behind(*np.ravel(keys))]
        return OtherWords(
            self.links.between(*keys), next(((i, j) for i, j in decided if i and j), None), rivals
        )

    @property
    def _statistics(self) -> tuple[WordStatistics, WordStatistics]:
        return self.statistics_a, self.statistics_b

    def _matcher(self, a: Vocabulary, b: Vocabulary) -> Matcher:
        self.statistics_a = self.statistics_a.for_words(a)
        self.statistics_b = self.statistics_b.for_words(b)
        kept = self.adaptation.kept_rows(self.statistics_a.keys, self.statistics_b.keys)
        return replace(self._matcher_with(a, b, self._statistics), kept=kept)

    def _matcher_with(
        self, a: Vocabulary, b: Vocabulary, known: tuple[WordStatistics, WordStatistics]
    ) -> Matcher:
        words = prepare(a, b, known[0].priors, known[1].priors)
        keys = known[0].keys, known[1].keys
        links = self.links.log_odds(*keys) * calibration.PIVOT_SCALE
        decided = self.decisions.matrix(*keys)
        return Matcher(
            words, self.parameters, links, decided, is_final=True, rescorer=self.rescorer
        )

    def _score(self, matcher: Matcher, rows_a: Rows, rows_b: Rows) -> Probabilities:
        finish(self._find_competitors(matcher, rows_a, rows_b))
        return self._probabilities(matcher, rows_a, rows_b, matcher.log_odds(rows_a, rows_b))

    def _record_competitors(self, matcher: Matcher, side: int, lists: TopCandidates) -> None:
        loans = self.loans[:, ::-1] if side else self.loans
        best = np.s_[:, : calibration.COMPETITORS]
        rows = oriented(side, lists.rows[:, None], lists.partners[best])
        borrowed = self._loans_among(matcher, *rows, lists.log_odds[best] > _WEAKEST_DOUBLET)
        self._statistics[side].fill(
            lists, self._statistics[1 - side].keys, loans, borrowed >= PROBABLE
        )

    def _loans_among(
        self, matcher: Matcher, rows_a: Rows, rows_b: Rows, asked: np.ndarray
    ) -> Probabilities:
        """The probability of a loan for the pairs that are `asked` for, and NaN for the rest."""
        found = np.full(asked.shape, np.nan, np.float32)
        rows = (np.broadcast_to(side, asked.shape)[asked] for side in (rows_a, rows_b))
        found[asked] = self.layers.probabilities(_sides(matcher), *rows)
        return found

    def _search(
        self, matcher: Matcher, side: int, asked: Rows | None, top: int
    ) -> Steps[TopCandidates]:
        """Find more than `top` candidates a word, since the penalty will reorder them."""
        priors = matcher.words[side].priors
        rows = (np.arange(len(priors)) if asked is None else np.unique(asked)).astype(np.int32)
        # A short root has many near matches to tell apart, and a long compound has few.
        widths = np.interp(priors[rows], [-2, 1], [max(top, 28) + 8, 1.5 * top + 70])
        lists = yield from matcher.best(side, rows, top=top + 4 + top // 25, widths=widths)
        kept = self.adaptation.kept_b if side else self.adaptation.kept_a
        kept.keep(lists, self._statistics[side].keys, self._statistics[1 - side].keys)
        self._record_competitors(matcher, side, lists)
        return lists

    def _find_competitors(self, matcher: Matcher, rows_a: Rows, rows_b: Rows) -> Steps[None]:
        """Compute the competitor statistics of those of these words that have none yet."""
        for side, rows in enumerate((rows_a, rows_b)):
            missing = self._statistics[side].missing(rows)
            search = matcher.best(
                side, missing, top=calibration.COMPETITORS, widths=calibration.COMPETITOR_SHORTLIST
            )
            lists = yield from within(side / 2, (side + 1) / 2, search)
            self._record_competitors(matcher, side, lists)

    def _probabilities(
        self, matcher: Matcher, rows_a: Rows, rows_b: Rows, log_odds: Floats
    ) -> Probabilities:
        a, b = self._statistics
        loans = self._loans_among(matcher, rows_a, rows_b, log_odds > _WEAKEST_DOUBLET)
        inherited = loans <= 1 - PROBABLE
        penalty = a.penalty(rows_a, b.keys[rows_b], inherited)
        penalty += b.penalty(rows_b, a.keys[rows_a], inherited)
        return calibration.to_probabilities(log_odds + self.rival_weight * penalty)

    def _candidates(
        self, matcher: Matcher, side: int, lists: TopCandidates, top: int
    ) -> Candidates:
        """Calibrate each word's candidates, and keep the `top` most probable."""
        shape = lists.log_odds[:, :top].shape
        partners, probabilities = np.empty(shape, np.int32), np.empty(shape, np.float32)

        def work(start: int, stop: int) -> None:
            rows, listed, log_odds = (
                lists.rows[start:stop],
                lists.partners[start:stop],
                lists.log_odds[start:stop],
            )
            found = self._probabilities(matcher, *oriented(side, rows[:, None], listed), log_odds)
            best = np.argsort(-found, axis=1)[:, :top]
            partners[start:stop] = np.take_along_axis(listed, best, axis=1)
            probabilities[start:stop] = np.take_along_axis(found, best, axis=1)

        list(in_blocks(work, len(lists.rows), size=1000))
        own = np.repeat(lists.rows, shape[1])
        return Candidates(*oriented(side, own, partners.ravel()), probabilities.ravel())


def _sides(matcher: Matcher) -> Sides:
    return matcher.words[0].spellings, matcher.words[1].spellings


def _word(vocabulary: Vocabulary, key: int) -> Word | None:
    row = vocabulary.row_of.get(int(key) >> 32)
    return None if row is None else vocabulary.words[row]


def _union(forward: Candidates, backward: Candidates) -> Candidates:
    if not (len(forward.a) and len(backward.a)):
        return forward if len(forward.a) else backward
    a, b = np.append(forward.a, backward.a), np.append(forward.b, backward.b)
    keys = a.astype(np.int64) << 32 | b
    order = np.argsort(keys)  # `np.unique` would sort stably, which takes five times as long.
    first = order[np.diff(keys[order], prepend=-1) > 0]
    return Candidates(
        a[first], b[first], np.append(forward.probability, backward.probability)[first]
    )
