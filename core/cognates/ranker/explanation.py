"""Why a pair ranks where it does. A contribution is in log odds: above 0 speaks for the pair."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.cognates.ranker.aligner import Aligner, Side
from core.cognates.ranker.calibration import TEMPER, Notes
from core.cognates.ranker.contexts import LONGEST
from core.cognates.ranker.glosses import NO_COSINE, compare, gloss_keys
from core.cognates.ranker.matcher import Matcher, Parameters, Terms
from core.cognates.ranker.paths import PLAIN_FEATURES
from core.cognates.ranker.self_training import Links
from core.cognates.ranker.words import prepare, subset
from core.cognates.scorer import Vocabulary
from core.lexicon.entries import Word
from core.text.sounds import SoundClass, segments, sound_class

_FIRST = np.zeros(1, np.int32)
_WORTH_TELLING = 0.25


@dataclass(frozen=True, slots=True)
class Column:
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

    columns: tuple[Column, ...]
    meaning_similarity: float | None
    shared_glosses: tuple[str, ...]
    reasons: tuple[Reason, ...]


def explain(
    parameters: Parameters,
    links: Links,
    notes: tuple[Notes, Notes],
    vocabularies: tuple[Vocabulary, Vocabulary],
    rows: tuple[int, int],
) -> Explanation:
    """The terms that the ranker adds up for the pair, worked out on its two words alone."""
    a, b = (subset(side, np.array([row])) for side, row in zip(vocabularies, rows, strict=True))
    known_a, known_b = notes[0].for_words(a), notes[1].for_words(b)
    matcher = Matcher(prepare(a, b, known_a.roots, known_b.roots), parameters, links.matrix(a, b))
    terms = Terms(*(term[0] for term in matcher.terms(_FIRST, _FIRST)))
    columns = tuple(_columns(matcher.aligner, a.words[0].spelling, b.words[0].spelling))
    shared, cosines = compare(matcher.words[0].glossary, matcher.words[1].glossary, _FIRST, _FIRST)
    endings = terms.spelling - sum(column.contribution for column in columns) / TEMPER
    rivalries = known_a.rivalry(_FIRST, known_b.keys), known_b.rivalry(_FIRST, known_a.keys)
    meanings = "They share a gloss" if shared[0] else "Their meanings are close"
    reasons = [
        _reason(terms.meaning, meanings, "No gloss shows that they mean the same"),
        _reason(terms.part, "They are the same part of speech", _parts(a.words[0], b.words[0])),
        _reason(
            endings,
            "Cognates often have such endings and lengths",
            "Words with such endings and lengths often match by chance",
        ),
        _reason(
            terms.roots,
            "Short, basic words often have cognates",
            "Longer or less basic words have cognates less often",
        ),
        _reason(terms.pivot, "Both match the same word of a third language", ""),
        *(
            _reason(rivalry[0], "", f"{side.words[0].headword} also matches other words")
            for side, rivalry in zip((a, b), rivalries, strict=True)
        ),
    ]
    telling = [reason for reason in reasons if abs(reason.contribution) >= _WORTH_TELLING]
    return Explanation(
        columns,
        float(cosines[0]) if cosines[0] > NO_COSINE else None,
        _shared_glosses(a.words[0], b.words[0]),
        tuple(sorted(telling, key=lambda reason: -abs(reason.contribution))),
    )


def _columns(aligner: Aligner, spelling_a: str, spelling_b: str) -> Iterator[Column]:
    (a, b), weights = aligner.sides, aligner.weights
    cells_a, cells_b = segments(spelling_a), segments(spelling_b)

    def column(x: str, y: str, score: float) -> Column:
        return Column(x, y, sound_class(x), sound_class(y), TEMPER * float(score))

    def gap(side: Side, place: int) -> float:
        return side.gaps[place] if place < LONGEST else 0.0

    matches = aligner.align(_FIRST, _FIRST)[1][0]
    next_a = next_b = 0
    for i, j in [
        *((i, int(j)) for i, j in enumerate(matches) if j >= 0),
        (len(cells_a), len(cells_b)),
    ]:
        yield from (column(cells_a[k], "", gap(a, k)) for k in range(next_a, i))
        yield from (column("", cells_b[k], gap(b, k)) for k in range(next_b, j))
        if i < len(cells_a):
            contexts = weights[(a.paired[i] ^ b.paired[j])[PLAIN_FEATURES:]].sum()
            yield column(
                cells_a[i], cells_b[j], aligner.table[a.symbols[i], b.symbols[j]] + contexts
            )
        next_a, next_b = i + 1, j + 1


def _reason(odds: Any, in_favour: str, against: str) -> Reason:
    return Reason(in_favour if odds > 0 else against, TEMPER * float(odds))


def _parts(a: Word, b: Word) -> str:
    return "Their parts of speech differ" if a.pos and b.pos else "A part of speech is missing"


def _shared_glosses(a: Word, b: Word) -> tuple[str, ...]:
    shared = gloss_keys(a, b.language) & gloss_keys(b, a.language)
    texts = {
        gloss.text.casefold(): gloss.text
        for gloss in (*b.glosses, *a.glosses)
        if gloss.text.casefold() in shared or (gloss.language, gloss.text) in shared
    }
    return tuple(sorted(texts.values()))
