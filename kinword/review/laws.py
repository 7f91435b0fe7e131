"""Two languages' correspondences and sound laws, in the alignments of their ranker."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from core.cognates.correspondences import (
    Correspondence,
    Correspondences,
    Law,
    Row,
    WordPair,
    correspondences_in,
)
from core.cognates.scorer import Vocabulary
from core.cognates.sound_evidence import LikelyPairs
from core.cognates.verdicts import Verdict
from core.etymology.hand_alignment import correspondences_by_hand
from core.io.weights import DamagedFileError
from db.cache import cached
from db.etymology import records
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.evidence import vocabulary
from kinword.cognates.ranking import RankingJob
from kinword.review.state import ReviewState, review_state

if TYPE_CHECKING:
    from core.cognates.ranker import Ranker


def correspondences(store: Store, a: str, b: str) -> Correspondences:
    """From the confirmed cognates alone: a loan follows other rules."""
    generation = _generation(store, a, b), records.aligned_versions(store)
    return _correspondences(store, a, b, review_state(store), generation)


def sound_laws(store: Store, a: str, b: str, *, upto: int | None = None) -> list[Law]:
    """The laws of the roots, the best supported first, from the decisions up to the id `upto`."""
    if upto is None:
        return correspondences(store, a, b).laws()
    cognates = (x for x in decisions.labels(store, upto) if x.verdict is Verdict.COGNATE)
    facing = (pair for x in cognates for pair in ((x.a, x.b), (x.b, x.a)))
    pairs = [(x, y) for x, y in facing if (x.language, y.language) == (a, b)]
    return Correspondences(pairs, aligned(store, pairs)).laws()


def aligned(store: Store, pairs: Sequence[WordPair]) -> list[Row]:
    """The correspondences of each pair, in lower case. All pairs have the same two languages.

    Where both words are in an alignment that was corrected by hand, that one counts.
    """
    if not pairs:
        return []
    a, b = (word.language for word in pairs[0])
    if a > b:
        rows = aligned(store, [(y, x) for x, y in pairs])
        return [tuple(Correspondence(x.place, x.b, x.a) for x in row) for row in rows]
    known = _known_rows(store, a, b, _generation(store, a, b))
    spellings = [(x.spelling.lower(), y.spelling.lower()) for x, y in pairs]
    if new := list({pair for pair in spellings if pair not in known}):
        known.update(zip(new, _align(store, a, b, new), strict=True))
    by_hand = records.hand_alignments(store)
    return [
        (x.id in by_hand and _corrected(store, (x, y), by_hand[x.id])) or known[spelt]
        for (x, y), spelt in zip(pairs, spellings, strict=True)
    ]


@cached(keep=4, revision=lambda store, *_: words.revision(store))
def likely_pairs(store: Store, a: str, b: str, ranker: "Ranker | None") -> LikelyPairs:
    """The pairs that the ranker finds likely by itself, aligned, with their loan probabilities."""
    if ranker is None:
        return LikelyPairs(())
    pairs = ranker.likely_pairs(vocabulary(store, min(a, b)), vocabulary(store, max(a, b)))
    facing = pairs if a < b else [(y, x) for x, y in pairs]
    return LikelyPairs(zip(aligned(store, facing), loans_among(ranker, pairs), strict=True))


def loans_among(ranker: "Ranker", pairs: Sequence[WordPair]) -> list[float | None]:
    """Each pair's probability of being a loan. Only these words are encoded."""
    if not pairs:
        return []
    sides = sorted(zip(*pairs, strict=True), key=lambda side: side[0].language)
    a, b = (Vocabulary(side[0].language, side) for side in sides)
    rows = np.arange(len(pairs), dtype=np.int32)
    return [None if np.isnan(x) else float(x) for x in ranker.loan_probabilities(a, b, rows, rows)]


def ranker_in_use(store: Store, a: str, b: str) -> "Ranker | None":
    """The two languages' trained ranker, if any. It has them in alphabetical order."""
    job = RankingJob.of(a, b)
    run = job.active(store)
    return None if run is None or job.is_outdated(run) else cast("Ranker", job.scorer(store, run))


def _align(store: Store, a: str, b: str, spellings: Sequence[tuple[str, str]]) -> list[Row]:
    """Until the two languages have a model, the aligner has its shipped weights."""
    from core.cognates.ranker.learning import shipped_weights
    from core.cognates.ranker.unit_alignment import align_in_units

    ranker = _readable_ranker(store, a, b)
    align = ranker.align if ranker else partial(align_in_units, shipped_weights())
    found = align(vocabulary(store, a), vocabulary(store, b), spellings)
    return [correspondences_in(columns) for columns in found]


def _corrected(store: Store, pair: WordPair, alignment: Mapping[int, Sequence[str]]) -> Row:
    """The pair's correspondences in a hand alignment, or () if that lacks one of the words."""
    from core.cognates.ranker.units import inventory_of

    rows = [alignment.get(word.id, ()) for word in pair]
    if ["".join(row) for row in rows] != [word.spelling for word in pair]:
        return ()
    inventories = [inventory_of(vocabulary(store, word.language)) for word in pair]
    return correspondences_by_hand(rows, inventories)


def _readable_ranker(store: Store, a: str, b: str) -> "Ranker | None":
    """A damaged model is reported where it is needed. Decisions can be counted without it."""
    try:
        return ranker_in_use(store, a, b)
    except DamagedFileError:
        return None


def _generation(store: Store, a: str, b: str) -> Hashable:
    """A key for cached alignments, which changes with the words and with each self-training.

    Fine-tuning hardly moves an alignment, and aligning every confirmed pair again would delay the
    next cards.
    """
    ranker = _readable_ranker(store, a, b)
    adapted = ranker.adaptation.matched_share if ranker else None
    return words.revision(store, a), words.revision(store, b), adapted


@cached(keep=8)
def _known_rows(
    _store: Store, _a: str, _b: str, _generation: Hashable
) -> dict[tuple[str, str], Row]:
    return {}


@cached(keep=4)
def _correspondences(
    store: Store, a: str, b: str, state: ReviewState, _generation: Hashable
) -> Correspondences:
    pairs = state.cognates(a, b)
    return Correspondences(pairs, aligned(store, pairs))
