"""A candidate with all that a lexicographer needs to decide on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from core.cognates.correspondences import Row
from core.cognates.models import DEFAULT
from core.cognates.pair_categories import Routine
from core.cognates.ranking import Candidate
from core.cognates.scorer import PROBABLE, Vocabulary
from core.cognates.sound_evidence import Contrast, CountedSound
from core.cognates.verdicts import Verdict, pair_of
from core.lexicon.entries import Word
from core.review.decisions import Standing
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.evidence import vocabulary
from kinword.review.laws import aligned, correspondences, likely_pairs, loans_among, ranker_in_use

if TYPE_CHECKING:
    from core.cognates.ranker import Ranker, Reason


@dataclass(frozen=True, slots=True)
class Card:
    """`explained` fills in the fields from `alignment` on."""

    a: Word
    b: Word
    probability: float | None
    routine: Routine
    loan: float | None
    standing: Standing | None
    gone: frozenset[int] = frozenset()
    """The ids of those of its words that no dictionary has any more."""
    alignment: Row = ()
    sounds: Sequence[CountedSound] = ()
    contrast: Contrast | None = None
    reasons: Sequence["Reason"] = ()

    @property
    def is_loan(self) -> bool | None:
        """Whether it is probably a loan, or None if in doubt.

        An international word is never called inherited.
        """
        if self.loan is None or 1 - PROBABLE < self.loan < PROBABLE:
            return None
        return True if self.loan >= PROBABLE else None if self.routine is Routine.LOAN else False


def cards(store: Store, candidates: Sequence[Candidate]) -> list[Card]:
    """Quick, since it needs no model."""
    found = words.words_by_id(store, {word for c in candidates for word in (c.a, c.b)})
    standing, gone = decisions.standing(store), _gone_words(store)
    return [
        Card(
            found[c.a],
            found[c.b],
            c.probability,
            c.routine,
            c.loan,
            standing.get(pair_of(c.a, c.b)),
            gone & {c.a, c.b},
        )
        for c in candidates
    ]


def explained(store: Store, cards: Sequence[Card], model: str) -> list[Card]:
    """Cards of two languages with their reasons. The first call loads the words and the model."""
    if not cards:
        return []
    languages, pairs = (cards[0].a.language, cards[0].b.language), [(x.a, x.b) for x in cards]
    ranker = ranker_in_use(store, *languages) if model == DEFAULT else None
    confirmed, likely = correspondences(store, *languages), likely_pairs(store, *languages, ranker)
    loans = loans_among(ranker, pairs) if ranker else [card.loan for card in cards]
    reasons = _reasons(store, ranker, cards) if ranker else [()] * len(cards)
    found = []
    for bare, row, loan, own in zip(cards, aligned(store, pairs), loans, reasons, strict=True):
        is_confirmed = bare.standing is not None and bare.standing.verdict is Verdict.COGNATE
        sounds = likely.count(row, confirmed, is_confirmed=is_confirmed)
        card = replace(bare, loan=loan, alignment=row, sounds=sounds)
        contrast = None if card.is_loan is None else likely.contrast(row, is_loan=card.is_loan)
        found.append(replace(card, contrast=contrast, reasons=own))
    return found


@cached(revision=words.revision)
def _gone_words(store: Store) -> frozenset[int]:
    return frozenset(words.out_of_use(store))


def _reasons(store: Store, ranker: "Ranker", cards: Sequence[Card]) -> list[Sequence["Reason"]]:
    """Those that are not known yet are worked out together, which is much quicker."""
    pairs = [sorted((card.a, card.b), key=lambda word: word.language) for card in cards]
    a, b = (vocabulary(store, word.language) for word in pairs[0])
    rows = [(a.row_of.get(x.id), b.row_of.get(y.id)) for x, y in pairs]
    known = _known_reasons(store, ranker, a, b)
    if new := [pair for pair in rows if pair not in known and None not in pair]:
        rows_a, rows_b = np.array(new, np.int32).T
        known.update(zip(new, ranker.explain(a, b, rows_a, rows_b), strict=True))
    return [known.get(pair, ()) for pair in rows]


@cached(keep=4)
def _known_reasons(
    _store: Store, _ranker: "Ranker", _a: Vocabulary, _b: Vocabulary
) -> dict[tuple[int | None, int | None], Sequence["Reason"]]:
    return {}
