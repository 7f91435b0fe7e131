"""A candidate with all that a lexicographer needs to decide on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from core.cognates.correspondences import Correspondence, Correspondences, Row
from core.cognates.models import DEFAULT
from core.cognates.pair_categories import Routine
from core.cognates.ranking import Candidate
from core.cognates.scorer import Vocabulary
from core.cognates.verdicts import Verdict, pair_of
from core.lexicon.entries import Word
from core.review.decisions import Standing
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.evidence import vocabulary
from kinword.cognates.ranking import RankingJob
from kinword.review.laws import aligned, correspondences

if TYPE_CHECKING:
    from core.cognates.ranker import Explanation, Ranker


@dataclass(frozen=True, slots=True)
class Card:
    """`confirmed` has the pair's correspondences, each with how many other cognates show it."""

    a: Word
    b: Word
    probability: float | None
    routine: Routine
    standing: Standing | None
    gone: frozenset[int] = frozenset()
    """The ids of those of its words that no dictionary has any more."""
    explanation: "Explanation | None" = None
    confirmed: tuple[tuple[Correspondence, int], ...] = ()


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
            standing.get(pair_of(c.a, c.b)),
            gone & {c.a, c.b},
        )
        for c in candidates
    ]


def explained(store: Store, cards: Sequence[Card], model: str) -> list[Card]:
    """Cards of two languages with their reasons. The first call loads the words and the model."""
    if not cards:
        return []
    languages = cards[0].a.language, cards[0].b.language
    table, rows = correspondences(store, *languages), aligned(store, [(x.a, x.b) for x in cards])
    cards = [
        replace(x, confirmed=_confirmed(x, row, table)) for x, row in zip(cards, rows, strict=True)
    ]
    job = RankingJob.of(*languages, model)
    run = job.active(store)
    if run is None or model != DEFAULT or job.is_outdated(run):
        return cards
    ranker = cast("Ranker", job.scorer(store, run))
    a, b = vocabulary(store, job.a), vocabulary(store, job.b)
    return [replace(card, explanation=_explanation(store, ranker, a, b, card)) for card in cards]


@cached(revision=words.revision)
def _gone_words(store: Store) -> frozenset[int]:
    return frozenset(words.out_of_use(store))


def _confirmed(
    card: Card, row: Row, table: Correspondences
) -> tuple[tuple[Correspondence, int], ...]:
    counts_itself = card.standing is not None and card.standing.verdict is Verdict.COGNATE
    return tuple(
        (found, max(len(table.support.get(found, ())) - counts_itself, 0)) for found in row
    )


def _explanation(
    store: Store, ranker: "Ranker", a: Vocabulary, b: Vocabulary, card: Card
) -> "Explanation | None":
    is_flipped = card.a.language != a.language
    x, y = (card.b, card.a) if is_flipped else (card.a, card.b)
    if x.id not in a.row_of or y.id not in b.row_of:
        return None
    found = _explain(store, ranker, a, b, a.row_of[x.id], b.row_of[y.id])
    if not is_flipped:
        return found
    columns = (
        replace(c, a=c.b, b=c.a, class_a=c.class_b, class_b=c.class_a) for c in found.columns
    )
    return replace(found, columns=tuple(columns))


@cached(keep=256)
def _explain(
    _store: Store, ranker: "Ranker", a: Vocabulary, b: Vocabulary, row_a: int, row_b: int
) -> "Explanation":
    return ranker.explain(a, b, row_a, row_b)
