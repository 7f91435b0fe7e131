"""Explaining a pair's score. A contribution is in log odds: above 0 favours the pair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.cognates.ranker.calibration import LOG_ODDS_SCALE
from core.cognates.ranker.glosses import NO_COSINE, compare, gloss_keys
from core.cognates.ranker.matcher import LogOddsTerms, Matcher
from core.cognates.ranker.unit_alignment import Alignment
from core.lexicon.entries import Word
from core.lexicon.languages import language_name

_FIRST = np.zeros(1, np.int32)
# In log odds, and in words. Judgements, not tuned.
_SMALLEST_SHOWN = 0.25
_PIVOTS_NAMED = 2


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence other than the sounds, as a sentence for the user."""

    text: str
    contribution: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """`meaning_similarity` is the cosine of the closest senses, if both words have any."""

    columns: Alignment
    meaning_similarity: float | None
    shared_glosses: tuple[str, ...]
    reasons: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class OtherWords:
    """The words behind a pair's score.

    `pivots` are (language, headword). `decided` is the pair whose decision carries over. `rivals`
    has each word's best other candidate, with the penalty for its competitors.
    """

    pivots: Sequence[tuple[str, str]]
    decided: tuple[Word, Word] | None
    rivals: Sequence[tuple[Word | None, float]]


def explain(
    matcher: Matcher, pair: tuple[Word, Word], columns: Alignment, others: OtherWords
) -> Explanation:
    """The evidence that names words, strongest first. `matcher` holds just the pair."""
    terms = LogOddsTerms(*(term[0] for term in matcher.terms(_FIRST, _FIRST)))
    cosine = compare(matcher.words[0].gloss_index, matcher.words[1].gloss_index, _FIRST, _FIRST)[1]
    shared = _shared_glosses(*pair)
    found = [*_about_the_words(terms, *pair, shared), *_about_others(terms, pair, others)]
    reasons = [Reason(text, LOG_ODDS_SCALE * float(log_odds)) for text, log_odds in found]
    shown = [reason for reason in reasons if abs(reason.contribution) >= _SMALLEST_SHOWN]
    return Explanation(
        columns,
        float(cosine[0]) if cosine[0] > NO_COSINE else None,
        shared,
        tuple(sorted(shown, key=lambda reason: -abs(reason.contribution))),
    )


def _about_the_words(
    terms: LogOddsTerms, a: Word, b: Word, shared: tuple[str, ...]
) -> Iterator[tuple[str, float]]:
    meaning = float(terms.meaning)
    if shared:
        yield f"Both mean “{shared[0]}”", meaning
    elif a.glosses and b.glosses:
        verdict = "is close to" if meaning > 0 else "is far from"
        yield f"“{a.glosses[0].text}” {verdict} “{b.glosses[0].text}” in meaning", meaning
    if a.pos and b.pos and a.pos != b.pos:
        yield f"{a.headword} is {a.pos}, but {b.headword} is {b.pos}", float(terms.pos)


def _about_others(
    terms: LogOddsTerms, pair: tuple[Word, Word], others: OtherWords
) -> Iterator[tuple[str, float]]:
    if others.pivots:
        best = dict(reversed(others.pivots))
        languages = list(dict.fromkeys(language for language, _ in others.pivots))[:_PIVOTS_NAMED]
        named = " and ".join(f"{language_name(code)} {best[code]}" for code in languages)
        yield f"Both match {named}", float(terms.pivot)
    if others.decided:
        verdict = "confirmed" if terms.decided > 0 else "rejected"
        a, b = others.decided
        yield f"{a.headword} ~ {b.headword} was {verdict}", float(terms.decided)
    for word, (rival, penalty) in zip(pair, others.rivals, strict=True):
        if rival:
            name = f"{language_name(rival.language)} {rival.headword}"
            yield f"{word.headword} also matches {name}", penalty


def _shared_glosses(a: Word, b: Word) -> tuple[str, ...]:
    shared = gloss_keys(a, b.language) & gloss_keys(b, a.language)
    texts = {
        gloss.text.casefold(): gloss.text
        for gloss in (*b.glosses, *a.glosses)
        if gloss.text.casefold() in shared or (gloss.language, gloss.text) in shared
    }
    return tuple(sorted(texts.values()))
