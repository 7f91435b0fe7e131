"""Explaining a pair's score. A contribution is in log odds: above 0 favours the pair."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.cognates.ranker.aligner import Aligner, AlignerSide
from core.cognates.ranker.alignment_kernels import BASIC_FEATURES
from core.cognates.ranker.calibration import LOG_ODDS_SCALE, WordStatistics
from core.cognates.ranker.feature_hashing import MAX_SEGMENTS
from core.cognates.ranker.glosses import NO_COSINE, compare, gloss_keys
from core.cognates.ranker.matcher import LogOddsTerms, Matcher, Parameters
from core.cognates.ranker.self_training import PivotLinks
from core.cognates.ranker.words import prepare, subset
from core.cognates.scorer import Vocabulary
from core.lexicon.entries import Word
from core.text.sounds import SoundClass, segments, sound_class

_FIRST = np.zeros(1, np.int32)
# In log odds. A judgement, not tuned.
_SMALLEST_SHOWN = 0.25


@dataclass(frozen=True, slots=True)
class AlignmentColumn:
    """One column of the alignment. A gap is ""."""

    a: str
    b: str
    class_a: SoundClass
    class_b: SoundClass
    contribution: float


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence other than the sounds, as a sentence for the user."""

    text: str
    contribution: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """`meaning_similarity` is the cosine of the closest senses, if both words have any."""

    columns: tuple[AlignmentColumn, ...]
    meaning_similarity: float | None
    shared_glosses: tuple[str, ...]
    reasons: tuple[Reason, ...]


def explain(
    parameters: Parameters,
    links: PivotLinks,
    statistics: tuple[WordStatistics, WordStatistics],
    vocabularies: tuple[Vocabulary, Vocabulary],
    rows: tuple[int, int],
) -> Explanation:
    """Break one pair's log odds down into alignment columns and other reasons, strongest first."""
    a, b = (subset(side, np.array([row])) for side, row in zip(vocabularies, rows, strict=True))
    known_a, known_b = statistics[0].for_words(a), statistics[1].for_words(b)
    matcher = Matcher(prepare(a, b, known_a.priors, known_b.priors), parameters, links.matrix(a, b))
    terms = LogOddsTerms(*(term[0] for term in matcher.terms(_FIRST, _FIRST)))
    columns = tuple(_columns(matcher.aligner, a.words[0].spelling, b.words[0].spelling))
    shared, cosines = compare(
        matcher.words[0].gloss_index, matcher.words[1].gloss_index, _FIRST, _FIRST
    )
    endings = terms.spelling - sum(column.contribution for column in columns) / LOG_ODDS_SCALE
    penalties = known_a.penalty(_FIRST, known_b.keys), known_b.penalty(_FIRST, known_a.keys)
    meanings = "They share a gloss" if shared[0] else "Their meanings are close"
    reasons = [
        _reason(terms.meaning, meanings, "No gloss shows that they mean the same"),
        _reason(
            terms.pos, "They are the same part of speech", _pos_mismatch(a.words[0], b.words[0])
        ),
        _reason(
            endings,
            "Cognates often have such endings and lengths",
            "Words with such endings and lengths often match by chance",
        ),
        _reason(
            terms.priors,
            "Short, basic words often have cognates",
            "Longer or less basic words have cognates less often",
        ),
        _reason(terms.pivot, "Both match the same word of a third language", ""),
        *(
            _reason(penalty[0], "", f"{side.words[0].headword} also matches other words")
            for side, penalty in zip((a, b), penalties, strict=True)
        ),
    ]
    shown = [reason for reason in reasons if abs(reason.contribution) >= _SMALLEST_SHOWN]
    return Explanation(
        columns,
        float(cosines[0]) if cosines[0] > NO_COSINE else None,
        _shared_glosses(a.words[0], b.words[0]),
        tuple(sorted(shown, key=lambda reason: -abs(reason.contribution))),
    )


def _columns(aligner: Aligner, spelling_a: str, spelling_b: str) -> Iterator[AlignmentColumn]:
    """The best alignment, column by column, each with its contribution to the log odds."""
    (a, b), weights = aligner.sides, aligner.weights
    cells_a, cells_b = segments(spelling_a), segments(spelling_b)

    def column(x: str, y: str, score: float) -> AlignmentColumn:
        return AlignmentColumn(x, y, sound_class(x), sound_class(y), LOG_ODDS_SCALE * float(score))

    def gap(side: AlignerSide, place: int) -> float:
        return side.gaps[place] if place < MAX_SEGMENTS else 0.0

    matches = aligner.align(_FIRST, _FIRST)[1][0]
    next_a = next_b = 0
    for i, j in [
        *((i, int(j)) for i, j in enumerate(matches) if j >= 0),
        (len(cells_a), len(cells_b)),
    ]:
        yield from (column(cells_a[k], "", gap(a, k)) for k in range(next_a, i))
        yield from (column("", cells_b[k], gap(b, k)) for k in range(next_b, j))
        if i < len(cells_a):
            contexts = weights[(a.paired[i] ^ b.paired[j])[BASIC_FEATURES:]].sum()
            yield column(
                cells_a[i], cells_b[j], aligner.table[a.symbols[i], b.symbols[j]] + contexts
            )
        next_a, next_b = i + 1, j + 1


def _reason(log_odds: Any, in_favour: str, against: str) -> Reason:
    return Reason(in_favour if log_odds > 0 else against, LOG_ODDS_SCALE * float(log_odds))


def _pos_mismatch(a: Word, b: Word) -> str:
    return "Their parts of speech differ" if a.pos and b.pos else "A part of speech is missing"


def _shared_glosses(a: Word, b: Word) -> tuple[str, ...]:
    shared = gloss_keys(a, b.language) & gloss_keys(b, a.language)
    texts = {
        gloss.text.casefold(): gloss.text
        for gloss in (*b.glosses, *a.glosses)
        if gloss.text.casefold() in shared or (gloss.language, gloss.text) in shared
    }
    return tuple(sorted(texts.values()))
